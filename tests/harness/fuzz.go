package harness

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/goispc/goispc/opt"
	"github.com/goispc/goispc/tests/randprog"
)

// Settings are a level and switches, as a command line gives them.
type Settings struct {
	Level    int
	Switches []string
}

// RandomSettings returns the default settings half of the time, since they run the most passes. Otherwise it
// picks among the levels, and among the switches that leave the results of an exact program alone.
func RandomSettings(r *rand.Rand) Settings {
	s := Settings{Level: opt.Default().Level}
	if r.IntN(2) == 0 {
		return s
	}
	s.Level = []int{0, 1, 2, 2, 2, 2, 3}[r.IntN(7)]
	oneIn := []int{2, 6, 20}[r.IntN(3)]
	for _, name := range SafeSwitches() {
		if r.IntN(oneIn) == 0 {
			s.Switches = append(s.Switches, name)
		}
	}
	return s
}

// SafeSwitches returns the switches that cannot change a result which involves no rounding.
func SafeSwitches() (names []string) {
	for _, s := range opt.Switches() {
		// Fast maths divides by a reciprocal, which rounds where the division would not.
		if s.Effect <= opt.Rounds && !strings.HasPrefix(s.Name, "fast-math") {
			names = append(names, s.Name)
		}
	}
	return names
}

// Opt returns the settings as the compiler takes them.
func (s Settings) Opt() opt.Opt {
	o := opt.Default()
	o.Level = s.Level
	for _, sw := range opt.Switches() {
		if slices.Contains(s.Switches, sw.Name) {
			sw.Set(&o)
		}
	}
	return o
}

func (s Settings) String() string {
	return strings.Join(append([]string{fmt.Sprintf("-O%d", s.Level)}, s.Switches...), " --opt=")
}

// A Batch is the generated programs of consecutive seeds, which are compiled as one file.
type Batch struct {
	Backend      Backend
	Settings     Settings
	First, Count uint64
	// Profile, if it is not empty, passes over the programs whose names do not begin with it.
	Profile string
	// Shrink is asked, for each program that fails, whether to spend some seconds on making it small.
	Shrink func(symptom string) bool
}

// Fuzz checks a batch. For each program that fails it fails the test, and returns the program as a file
// that opens with its flags, its arguments and what went wrong.
func Fuzz(t testing.TB, b Batch) (reports map[string]string) {
	t.Helper()
	var programs []*randprog.Program
	for seed := range b.Count {
		if p := randprog.Generate(b.First + seed); strings.HasPrefix(p.Name(), b.Profile) {
			programs = append(programs, p)
		}
	}
	if programs == nil {
		return nil
	}
	inputs := func(p *randprog.Program) []randprog.Input { return p.Inputs(b.Backend.Width()) }
	together := b.try(programs, inputs)
	if together == nil {
		return nil
	}
	reports = map[string]string{}
	for _, p := range programs {
		if f := b.try([]*randprog.Program{p}, inputs); f != nil {
			reports[p.Name()] = b.report(p, f)
			t.Errorf("%s fails:\n%s", p.Name(), reports[p.Name()])
		}
	}
	if len(reports) == 0 {
		t.Errorf("the programs from %s on fail only in one file, on %s with %s:\n%s", programs[0].Name(), b.Backend.Name(), b.Settings, together.details)
	}
	return reports
}

// A fault is a program that does not compile, or a call that goes wrong.
type fault struct {
	// symptom is what stays the same while a program shrinks.
	symptom string
	details string
	inputs  []randprog.Input // the one that fails, if it got that far
}

// particulars matches what differs between two messages of one fault: positions, names and numbers.
var particulars = regexp.MustCompile(`\S*\d\S*|"[^"]*"`)

func (b Batch) try(programs []*randprog.Program, inputs func(*randprog.Program) []randprog.Input) *fault {
	var source strings.Builder
	for _, p := range programs {
		source.WriteString(p.Source())
	}
	m, err := b.Backend.Load("random.ispc", source.String(), b.Settings.Opt())
	if err != nil {
		first, _, _ := strings.Cut(err.Error(), "\n")
		return &fault{symptom: particulars.ReplaceAllString(first, "_"), details: err.Error()}
	}
	defer m.Close()
	for _, p := range programs {
		if _, f := p.Check(m, b.Backend.Width(), inputs(p)); f != nil {
			symptom := "wrong values"
			if f.Err != nil {
				symptom = particulars.ReplaceAllString(f.Err.Error(), "_")
			}
			return &fault{symptom, f.String(), []randprog.Input{f.Input}}
		}
	}
	return nil
}

// mostReportLines cuts a long message, such as a dump of the IR, short.
const mostReportLines = 40

func (b Batch) report(p *randprog.Program, f *fault) string {
	if b.Shrink != nil && b.Shrink(f.symptom) {
		b.Settings, f = b.shrink(p, f)
	}
	lines := strings.Split(strings.TrimSpace(f.details), "\n")
	lines = append([]string{fmt.Sprintf("--target=%s %s", b.Backend.Name(), b.Settings)}, lines[:min(len(lines), mostReportLines)]...)
	return "// " + strings.Join(lines, "\n// ") + "\n" + p.Source()
}

// shrink drops switches, then parts of the program, then elements of the input.
func (b Batch) shrink(p *randprog.Program, f *fault) (Settings, *fault) {
	failsOn := func(inputs []randprog.Input) bool {
		again := b.try([]*randprog.Program{p}, func(*randprog.Program) []randprog.Input { return inputs })
		if again == nil || again.symptom != f.symptom {
			return false
		}
		f = again
		return true
	}
	for _, name := range b.Settings.Switches {
		all := b.Settings.Switches
		b.Settings.Switches = slices.DeleteFunc(slices.Clone(all), func(s string) bool { return s == name })
		if !failsOn(f.inputs) {
			b.Settings.Switches = all
		}
	}
	p.Shrink(func() bool { return failsOn(f.inputs) })
	if f.inputs != nil {
		failsOn(append(p.Inputs(b.Backend.Width()), f.inputs...))
	}
	return b.Settings, f
}
