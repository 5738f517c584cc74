package passes

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/opt"
	"github.com/goispc/goispc/opt/device"
	"github.com/goispc/goispc/targets"
)

var update = flag.Bool("update", false, "rewrite the expected IR")

// TestPasses runs the pass PASS on each testdata/PASS/NAME.ir, and compares the functions that it
// changes, and its remarks, with NAME.want. It must change each public function unless the name
// of that starts with "keeps_", and then it must not. Comments choose other settings:
//
//	// target: sse4.2-i32x4
//	// opt: disable-coalescing
//	// first: guard
//
// The target is otherwise avx2-i32x8. The passes named by "first" prepare the input.
func TestPasses(t *testing.T) {
	paths, err := filepath.Glob("testdata/*/*.ir")
	if err != nil || len(paths) == 0 {
		t.Fatal("no cases", err)
	}
	for _, path := range paths {
		name, base := filepath.Base(filepath.Dir(path)), strings.TrimSuffix(path, ".ir")
		t.Run(name+"/"+filepath.Base(base), func(t *testing.T) {
			got := outcome(t, prepare(t, path), passNamed(t, name))
			if *update {
				if err := os.WriteFile(base+".want", []byte(got), 0o666); err != nil {
					t.Fatal(err)
				}
			} else if want, _ := os.ReadFile(base + ".want"); got != string(want) {
				t.Errorf("%s.want differs; if this is right, run: go test ./opt/passes -update\n%s", base, got)
			}
		})
	}
}

func TestEveryPassHasCases(t *testing.T) {
	for _, name := range Names() {
		if _, err := os.Stat(filepath.Join("testdata", name)); err != nil {
			t.Errorf("the pass %s has no cases: %v", name, err)
		}
	}
}

func passNamed(t *testing.T, name string) pass {
	t.Helper()
	all := slices.Concat(early, late)
	i := slices.IndexFunc(all, func(p pass) bool { return p.name == name })
	if i < 0 {
		t.Fatalf("there is no pass %q", name)
	}
	return all[i]
}

// setting returns the words of a comment such as "// opt: a b".
func setting(text, name string) []string {
	if match := regexp.MustCompile(`(?m)^// ` + name + `: (.*)$`).FindStringSubmatch(text); match != nil {
		return strings.Fields(match[1])
	}
	return nil
}

func prepare(t *testing.T, path string) *context {
	t.Helper()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	data, err := os.ReadFile(path)
	check(err)
	text := string(data)
	m, err := ir.Parse(text)
	check(err)
	config := Config{Opt: opt.Default(), Log: new(source.Log), Verify: true}
	config.Target, err = targets.Lookup(append(setting(text, "target"), "avx2-i32x8")[0])
	check(err)
	for _, name := range setting(text, "opt") {
		check(config.Opt.Set(name))
	}
	for _, f := range m.Funcs {
		if f.SourceName = ""; f.Body != nil { // One without a name is a service of the run time.
			f.SourceName = f.Name
			f.Body.Walk(func(v *ir.Value) { v.Pos = 1 }) // Code from nowhere gets no remarks.
		}
	}
	if config.Target.Arch == targets.AMDGPU && !device.Close(m, config.Log) {
		t.Fatal("a GPU cannot run this")
	}
	c := newContext(m, config)
	for _, name := range setting(text, "first") {
		applyToAll(c, passNamed(t, name))
	}
	return c
}

func applyToAll(c *context, p pass) {
	for _, f := range c.reachable() {
		if p.enabled(c, f) {
			c.apply(p, f)
		}
		c.summarize(f)
	}
}

// outcome applies p, and describes what it did.
func outcome(t *testing.T, c *context, p pass) string {
	t.Helper()
	before := map[*ir.Func]string{}
	for _, f := range c.module.Funcs {
		before[f] = f.String()
	}
	c.Report = new(Report)
	applyToAll(c, p)
	var b strings.Builder
	for _, f := range c.module.Funcs {
		changed := f.String() != before[f]
		if changed {
			fmt.Fprintln(&b, f)
		}
		if f.Has(ir.Public) && f.Body != nil && changed == strings.HasPrefix(f.Name, "keeps_") {
			t.Errorf("%s %s @%s:\n%s", p.name, choose(changed, "changes", "does not change"), f.Name, f)
		}
	}
	for _, r := range c.Report.Remarks {
		fmt.Fprintf(&b, "// %s: %s\n", choose(r.Missed, "missed", "did"), r.Text)
	}
	return b.String()
}
