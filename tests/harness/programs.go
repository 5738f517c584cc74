package harness

import (
	_ "embed"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/goispc/goispc/opt"
	"github.com/goispc/goispc/tests/call"
)

// Prelude defines the macros EACH and ONCE, and stands before each file that RunPrograms compiles.
//
//go:embed cases.isph
var Prelude string

// eachLength fills the widest gang and leaves a tail on all.
const eachLength = 67

// RunPrograms runs the cases of the files that match a pattern, on every backend, at levels 0 and 2.
// A case is one of two macros, with comments just above it that give its right results:
//
//	// want 0 1 4 9
//	EACH(squares) { return x * x; }
//
//	// want 1 2
//	// prints "done\n"
//	ONCE(pair) { out[0] = id[1]; out[1] = 2; print("done\n"); }
//
// EACH is a function from a varying int x to a double. It is called in a foreach, with x running from 0
// through as many values as are wanted, over and over. ONCE runs once with all lanes on, and fills the
// array of doubles out; id[i] is i, which the compiler cannot know, and n is the number of values wanted.
// The comment `// fails "text"` says that the call ends in an error that holds the text.
func RunPrograms(t *testing.T, pattern string) {
	t.Helper()
	RunProgramsOn(t, Backends(t), pattern, 0, 2)
}

// RunProgramsOn is RunPrograms on the given backends and levels.
func RunProgramsOn(t *testing.T, backends []Backend, pattern string, levels ...int) {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		t.Fatalf("no file matches %s: %v", pattern, err)
	}
	for _, path := range paths {
		for _, b := range backends {
			source, cases := readCases(t, path)
			if _, ok := b.(*GPU); ok {
				source, cases = withoutHost(source, cases)
			}
			for _, level := range levels {
				t.Run(fmt.Sprintf("%s/%s/O%d", strings.TrimSuffix(filepath.Base(path), ".ispc"), b.Name(), level), func(t *testing.T) {
					t.Parallel()
					o := opt.Default()
					o.Level = level
					m := Load(t, b, path, Prelude+source, o)
					for _, c := range cases {
						c.run(t, m)
					}
				})
			}
		}
	}
}

type programCase struct {
	name          string
	each          bool
	want          []float64
	prints, fails string
}

var casePattern = regexp.MustCompile(`(?m)((?:^// (?:want|prints|fails) .*\n)*)^(EACH|ONCE)\((\w+)\)`)

func readCases(t *testing.T, path string) (source string, cases []programCase) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, match := range casePattern.FindAllStringSubmatch(string(text), -1) {
		c := programCase{name: match[3], each: match[2] == "EACH"}
		if match[1] == "" {
			t.Fatalf("%s: %s has no right result above it", path, c.name)
		}
		for line := range strings.Lines(match[1]) {
			if err := c.expect(line); err != nil {
				t.Fatalf("%s: %s: %v", path, c.name, err)
			}
		}
		cases = append(cases, c)
	}
	if cases == nil {
		t.Fatalf("%s has no case", path)
	}
	return string(text), cases
}

func (c *programCase) expect(comment string) error {
	verb, rest, _ := strings.Cut(strings.TrimSpace(strings.TrimPrefix(comment, "//")), " ")
	if verb == "want" {
		for word := range strings.FieldsSeq(rest) {
			x, err := strconv.ParseFloat(word, 64)
			if err != nil {
				return err
			}
			c.want = append(c.want, x)
		}
		return nil
	}
	text, err := strconv.Unquote(rest)
	if verb == "prints" {
		c.prints += text
	} else {
		c.fails = text
	}
	return err
}

func (c *programCase) run(t *testing.T, m call.Module) {
	want, id := c.want, make([]int32, 4*eachLength)
	for i := range id {
		id[i] = int32(i)
	}
	if c.each {
		want = slices.Repeat(want, eachLength)[:max(eachLength, len(want))]
		id = slices.Repeat(id[:len(c.want)], eachLength)[:len(want)]
	}
	const unset = -12345.5
	got := slices.Repeat([]float64{unset}, len(want))
	printed, err := m.Call(c.name, call.Slice(got), call.Slice(id), call.Scalar(int32(len(want))))
	if (err == nil) != (c.fails == "") || err != nil && !strings.Contains(err.Error(), c.fails) {
		t.Errorf("%s ends with the error %v, want %q", c.name, err, c.fails)
		return
	}
	if printed != c.prints {
		t.Errorf("%s prints %q, want %q", c.name, printed, c.prints)
	}
	for i, x := range want {
		if got[i] != x && (!math.IsNaN(x) || !math.IsNaN(got[i])) {
			from := i - i%len(c.want)
			t.Errorf("%s gives %v from element %d, want %v", c.name, got[from:min(from+len(c.want), len(got))], from, c.want)
			return
		}
	}
}
