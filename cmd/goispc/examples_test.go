package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/goispc/goispc"
	"github.com/goispc/goispc/targets"
)

var (
	fencedBlock = regexp.MustCompile("(?ms)^(?:<!-- from (\\S+) -->\n)?```(\\w*)\n(.*?)^```$")
	namedSource = regexp.MustCompile(`^// (\w+\.ispc)\n`)
	commandLine = regexp.MustCompile(`(?m)^(\$ )?((?:goispc|cc) .*)\n`)
)

// TestManualExamples goes through the fenced blocks of the README and the manual, in one folder:
//
//   - After <!-- from FILE -->, each line of the block must be in that file.
//   - A block marked "c" must compile. One that opens with a comment such as "// saxpy.ispc" becomes that file.
//   - A goispc or cc command must succeed. After "$ ", it must print what follows it instead.
//
// The files that the pages take for granted are in testdata/manual/files.txtar.
func TestManualExamples(t *testing.T) {
	_, noCompiler := exec.LookPath("cc")
	if testing.Short() || noCompiler != nil || runtime.GOOS != "linux" || !targets.Default(targets.AVX2).RunsOnHost() {
		t.Skip("the examples are written for Linux with AVX2, a C compiler and a recent LLVM")
	}
	t.Parallel()
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	r := newReader(t, root)
	pages, _ := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	for _, page := range append([]string{filepath.Join(root, "README.md")}, pages...) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			for _, block := range fencedBlock.FindAllStringSubmatch(read(t, page), -1) {
				switch origin, language, text := block[1], block[2], block[3]; {
				case origin != "":
					r.findQuote(t, origin, text)
				case language == "c":
					r.compile(t, text)
				default:
					r.runCommands(t, text)
				}
			}
		})
	}
}

func read(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// A reader follows the manual in a folder of their own.
type reader struct{ folder string }

func newReader(t *testing.T, root string) reader {
	r := reader{t.TempDir()}
	files := txtar.Parse([]byte(read(t, "testdata/manual/files.txtar")))
	if err := txtar.Write(files, r.folder); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(root, filepath.Join(r.folder, "repository")); err != nil {
		t.Fatal(err)
	}
	if said, err := r.shell(string(files.Comment)); err != nil {
		t.Fatalf("%v\n%s", err, said)
	}
	return r
}

func (r reader) shell(script string) (string, error) {
	command := exec.Command("sh", "-ec", script)
	command.Dir = r.folder
	said, err := command.CombinedOutput()
	return string(said), err
}

func (r reader) findQuote(t *testing.T, origin, text string) {
	original := read(t, filepath.Join(r.folder, origin))
	for line := range strings.Lines(text) {
		if !strings.Contains(original, strings.TrimSpace(line)) {
			t.Errorf("%s lacks %q", origin, line)
		}
	}
}

func (r reader) compile(t *testing.T, text string) {
	if _, err := goispc.Compile(t.Context(), goispc.FromString("example.ispc", text), goispc.Options{Verify: true}); err != nil {
		t.Error(err)
	}
	if name := namedSource.FindStringSubmatch(text); name != nil {
		if err := os.WriteFile(filepath.Join(r.folder, name[1]), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func (r reader) runCommands(t *testing.T, text string) {
	outputs := commandLine.Split(text, -1)[1:]
	for i, match := range commandLine.FindAllStringSubmatch(text, -1) {
		command, showsOutput := match[2], match[1] != ""
		if strings.Contains(command, "[flags]") { // a synopsis
			continue
		}
		switch said, err := r.shell(strings.Replace(command, "goispc bench ", "goispc bench --time 0 ", 1)); {
		case showsOutput && said != outputs[i]:
			t.Errorf("%s prints\n%s\nand the manual has\n%s", command, said, outputs[i])
		case !showsOutput && err != nil && !strings.Contains(said, goispc.ErrNoGPU.Error()):
			t.Errorf("%s: %v\n%s", command, err, said)
		}
	}
}
