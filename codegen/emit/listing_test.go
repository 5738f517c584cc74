package emit_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/goispc/goispc/codegen/emit"
	"github.com/goispc/goispc/targets"
	"github.com/goispc/goispc/targets/llvm"
)

// A check is a line of a listing, such as "// asm avx2 disable-fma: vmulps ; !vfmadd". It names
// what to look at (ir, asm or error), a target and settings, and then patterns that must match, or must not.
var check = regexp.MustCompile(`(?m)^// (ir|asm|error) ([^:]+): (.*)$`)

func TestListings(t *testing.T) {
	paths, err := filepath.Glob("testdata/listings/*.ir")
	if err != nil || len(paths) == 0 {
		t.Fatal("no listings", err)
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, line := range check.FindAllStringSubmatch(string(text), -1) {
			t.Run(filepath.Base(path)+"/"+line[2], func(t *testing.T) {
				got := list(t, string(text), line[1], settings(t, strings.Fields(line[2])))
				for pattern := range strings.SplitSeq(line[3], " ; ") {
					bare, absent := strings.CutPrefix(pattern, "!")
					if regexp.MustCompile(bare).MatchString(got) == absent {
						t.Errorf("%s does not hold for\n%s", pattern, got)
					}
				}
			})
		}
	}
}

// settings reads a target's name, followed by switches and a few other words.
func settings(t *testing.T, words []string) emit.Options {
	t.Helper()
	request := targets.Request{Name: words[0]}
	if len(words) > 1 {
		request.OS, _ = targets.ParseOS(words[1])
	}
	o := optionsFor(t, request)
	for _, word := range words[1:] {
		switch word {
		case o.Target.OS.String():
		case "frame-pointer":
			o.FramePointer = true
		case "dllexport":
			o.DLLExport = true
		default:
			if err := o.Opt.Set(word); err != nil {
				t.Fatal(err)
			}
		}
	}
	return o
}

func list(t *testing.T, text, what string, o emit.Options) string {
	t.Helper()
	if what == "asm" {
		return string(compile(t, parse(t, text), o, llvm.Assembly))
	}
	emitted, err := emit.Module(parse(t, text), o)
	if (err != nil) != (what == "error") {
		t.Fatalf("the error is %v", err)
	}
	if err != nil {
		return err.Error()
	}
	return emitted
}
