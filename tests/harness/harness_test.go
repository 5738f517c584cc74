package harness

import (
	"strings"
	"testing"

	"github.com/goispc/goispc/opt"
	"github.com/goispc/goispc/targets"
	"github.com/goispc/goispc/tests/call"
)

const strays = `
export uniform int peek(const uniform int a[], uniform int at) { return a[at]; }
export void poke(uniform int a[], uniform int at) { a[at] = 1; }
export uniform float copy(const uniform float from[], uniform float to[]) { to[0] = from[0]; return from[1]; }
`

func TestStrayAccessesAreErrors(t *testing.T) {
	for _, b := range Named(t, "host", "neon-i32x4") {
		m := Load(t, b, "strays.ispc", strays, opt.Default())
		for _, c := range []struct {
			entry             string
			at                int32
			afterFence, fails bool
		}{
			{"peek", 2, false, false}, {"peek", 3, false, true}, {"peek", 0, true, false},
			{"peek", -1, true, true}, {"poke", -1, false, true}, {"poke", 3, true, true},
		} {
			three := call.Slice(make([]int32, 3))
			three.AfterFence = c.afterFence
			if _, err := m.Call(c.entry, three, call.Scalar(c.at)); (err != nil) != c.fails {
				t.Errorf("%s: %+v gives the error %v", b.Name(), c, err)
			}
		}
		s, result := []float32{4, 5}, float32(0)
		if _, err := m.Call("copy", call.Slice(s), call.Slice(s[1:]), call.Result(&result)); err != nil || s[1] != 4 || result != 4 {
			t.Errorf("%s: overlapping slices give %v and %v, with the error %v", b.Name(), s, result, err)
		}
	}
}

// complaints counts a test's errors instead of failing it.
type complaints struct {
	testing.TB
	count int
}

func (c *complaints) Errorf(string, ...any) { c.count++ }

func TestFuzzFindsAndShrinksAMiscompile(t *testing.T) {
	backend := Named(t, "host")[0].(*CPU)
	backend.Compile = func(target *targets.Target, path, source string, o opt.Opt) ([]byte, error) {
		return Compile(target, path, strings.ReplaceAll(source, "min(", "max("), o)
	}
	seen, shrunk := &complaints{TB: t}, false
	once := func(string) bool {
		first := !shrunk
		shrunk = true
		return first
	}
	reports := Fuzz(seen, Batch{Backend: backend, First: 3, Count: 9, Shrink: once})
	if seen.count == 0 || len(reports) != seen.count {
		t.Fatalf("%d errors and %d reports", seen.count, len(reports))
	}
	for _, report := range reports {
		if strings.Contains(report, "min(") && strings.Count(report, ";") <= 6 {
			return
		}
	}
	t.Errorf("no report is small: %v", reports)
}
