package amdgpu

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/goispc/goispc/opt"
	"github.com/goispc/goispc/targets"
	"github.com/goispc/goispc/tests/call"
	"github.com/goispc/goispc/tests/harness"
)

var (
	suiteDir   = flag.String("suite", "", "the folder tests/func-tests of a checkout of ispc")
	suiteChips = flag.String("chips", "gfx942,gfx1100", "the chips that run the suite")
	suiteEvery = flag.Int("every", 1, "run every n-th program of the suite")
	suiteOnly  = flag.String("only", "*", "a pattern for the programs of the suite to run")
	suiteLevel = flag.Int("level", 2, "the optimization level for the suite")
)

// entries are the tasks that a program of the suite may define, in the order of its macro TEST_SIG, with
// their arguments after the results: F and D are floats and doubles that count from 1, f and d are 5,
// E are the even numbers, and I count from 5.
var entries = []struct{ name, arguments string }{
	{"f_v", ""}, {"f_f", "F"}, {"f_fu", "Ff"}, {"f_fi", "FE"}, {"f_du", "Dd"}, {"f_duf", "Df"}, {"f_di", "DI"},
}

const suiteLength = 256 // of every array

func counting[T call.Number](first, step T) call.Arg {
	s := make([]T, suiteLength)
	for i := range s {
		s[i] = first + T(i)*step
	}
	return call.Slice(s)
}

// The verdicts that are neither a pass nor a failure.
var (
	errRuledOut = errors.New("skipped by their own rules")
	errPrints   = errors.New("left out: print")
	errHeap     = errors.New("left out: the heap")
	errHostOnly = errors.New("left out: they judge the C header")
)

// TestSuite runs ispc's functional tests, and logs how many came to each verdict.
func TestSuite(t *testing.T) {
	if *suiteDir == "" {
		t.Skip("-suite names no folder")
	}
	paths, err := filepath.Glob(filepath.Join(*suiteDir, *suiteOnly+".ispc"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no programs in %s: %v", *suiteDir, err)
	}
	for chip := range strings.SplitSeq(*suiteChips, ",") {
		var mu sync.Mutex
		verdicts := map[string]int{}
		t.Run(chip, func(t *testing.T) {
			for group := range slices.Chunk(paths, *suiteEvery) {
				t.Run(filepath.Base(group[0]), func(t *testing.T) {
					t.Parallel()
					verdict := judge(t, target(t, chip), group[0])
					mu.Lock()
					defer mu.Unlock()
					verdicts[verdict]++
				})
			}
		})
		fmt.Println(chip, verdicts)
	}
}

func target(t *testing.T, chip string) *targets.Target {
	t.Helper()
	target, err := targets.Lookup("amdgpu-" + chip)
	if err != nil {
		t.Fatal(err)
	}
	return target
}

func judge(t *testing.T, target *targets.Target, path string) string {
	err := runSuiteProgram(target, path)
	switch {
	case err == nil:
		return "passed"
	case slices.Contains([]error{errRuledOut, errPrints, errHeap, errHostOnly}, err):
		return err.Error()
	}
	t.Error(err)
	return "failed"
}

var (
	rulePattern  = regexp.MustCompile(`// *rule: (run|skip) on (\w+)=(!?)(.*)`)
	entryPattern = regexp.MustCompile(`(?:task|export).*\b(f_sz|(?:f|print)_(?:v|f|fu|fi|du|duf|di|uf|fuf|no)\()`)
)

// ruledOut applies a program's rules, of which the last that matches decides.
func ruledOut(source string, target *targets.Target) (skip bool) {
	facts := map[string]string{"arch": target.Arch.String(), "OS": "linux", "target": target.Name, "jit": "false", "cpu": target.CPU}
	for _, rule := range rulePattern.FindAllStringSubmatch(source, -1) {
		matches, _ := regexp.MatchString("^(?:"+rule[4]+")$", facts[rule[2]])
		if (matches || rule[4] == "*") != (rule[3] == "!") {
			skip = rule[1] == "skip"
		}
	}
	return skip
}

func runSuiteProgram(target *targets.Target, path string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	source, name := string(text), ""
	for _, match := range entryPattern.FindAllStringSubmatch(source, -1) {
		name = strings.TrimSuffix(match[1], "(")
	}
	number := slices.IndexFunc(entries, func(e struct{ name, arguments string }) bool { return e.name == name })
	switch {
	case ruledOut(source, target):
		return errRuledOut
	case strings.HasPrefix(name, "print_"):
		return errPrints
	case name == "f_sz":
		return errHostOnly
	case number < 0:
		return errors.New("it defines no known task")
	}
	o := opt.Default()
	o.Level = *suiteLevel
	backend := harness.GPU{Target: target, IncludeDirs: []string{filepath.Dir(filepath.Dir(path))}, Defines: []string{fmt.Sprint("TEST_SIG=", number)}}
	m, err := backend.Load(path, source, o)
	switch {
	case err != nil && strings.Contains(err.Error(), "print cannot run on a GPU"):
		return errPrints
	case err != nil && strings.Contains(err.Error(), "which has no heap"):
		return errHeap
	case err != nil:
		return err
	}
	err = errors.Join(compareResults(m, number, target.Width), m.Close())
	if !strings.Contains(filepath.Base(path), "failing_") {
		return err
	}
	if err == nil {
		return errors.New("it should have failed")
	}
	return nil
}

func compareResults(m call.Module, entry, lanes int) error {
	got, want := slices.Repeat([]float32{-1e20}, suiteLength), make([]float32, suiteLength)
	args := []call.Arg{call.Slice(got)}
	for _, letter := range entries[entry].arguments {
		args = append(args, map[rune]call.Arg{
			'F': counting[float32](1, 1), 'D': counting[float64](1, 1), 'E': counting[int32](2, 2), 'I': counting[int32](5, 1),
			'f': call.Scalar(float32(5)), 'd': call.Scalar(float64(5)),
		}[letter])
	}
	if _, err := m.Call(entries[entry].name+"_cpu_entry_point", args...); err != nil {
		return err
	}
	if _, err := m.Call("result_cpu_entry_point", call.Slice(want)); err != nil {
		return err
	}
	for lane := range lanes {
		if got[lane] != want[lane] {
			return fmt.Errorf("lane %d: got %v, want %v", lane, got[lane], want[lane])
		}
	}
	return nil
}
