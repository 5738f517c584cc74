package switches

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/goispc/goispc"
	"github.com/goispc/goispc/opt"
	"github.com/goispc/goispc/targets"
	"github.com/goispc/goispc/tests/harness"
)

const root = "../.."

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func read(t *testing.T, c Case) (source string, arguments []string) {
	t.Helper()
	source, arguments, err := c.Read(root)
	if err != nil {
		t.Fatal(err)
	}
	return source, arguments
}

func toggled(t *testing.T, names string) opt.Opt {
	t.Helper()
	o := opt.Default()
	must(opt.Toggle(names))(t).Set(&o)
	return o
}

func TestEverySwitchHasACaseInTheManual(t *testing.T) {
	page := string(must(os.ReadFile(root + "/docs/optimizations.md"))(t))
	for _, s := range opt.Switches() {
		if !slices.ContainsFunc(Cases(), func(c Case) bool { return c.Toggle == s.Name }) {
			t.Errorf("%s has no case", s.Name)
		}
	}
	for _, c := range Cases() {
		if !strings.Contains(page, "| `"+c.Toggle+"` | ["+c.Kernel+"]") {
			t.Errorf("the manual lacks the case of %s; run: make figures", c.Toggle)
		}
	}
}

// TestListings compiles each case with its switch and without. With -v it shows both listings.
func TestListings(t *testing.T) {
	for _, c := range Cases() {
		t.Run(c.Toggle, func(t *testing.T) {
			t.Parallel()
			on := toggled(t, c.Toggle)
			if list(t, c, opt.Default(), goispc.Assembly) == list(t, c, on, goispc.Assembly) {
				t.Error("the switch changes no instruction")
			}
			without, with := list(t, c, opt.Default(), c.Output), list(t, c, on, c.Output)
			t.Logf("without:\n%s\nwith:\n%s", without, with)
			count := func(listing string) int { return len(regexp.MustCompile(c.Pattern).FindAllString(listing, -1)) }
			if before, after := count(without), count(with); before == after || after > before != c.Gained {
				t.Errorf("%s matches %d times without the switch, and %d times with it", c.Pattern, before, after)
			}
		})
	}
}

func list(t *testing.T, c Case, o opt.Opt, output goispc.Output) string {
	t.Helper()
	options := harness.Options(must(targets.Lookup(c.Target))(t), o)
	options.Output, options.HideMasked = output, true
	source, _ := read(t, c)
	return string(must(goispc.Compile(t.Context(), goispc.FromString(c.Path(), source), options))(t).Artifacts[0].Code)
}
