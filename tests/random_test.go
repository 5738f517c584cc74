package tests

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/goispc/goispc/tests/harness"
)

var (
	programCount = flag.Uint64("programs", 192, "the number of random programs")
	firstSeed    = flag.Uint64("seed", 0, "the seed of the first random program")
	profile      = flag.String("profile", "", "run only those random programs that have this profile, such as bytes")
	targetList   = flag.String("targets", "", "the targets, with commas between, instead of each test's own choice")
	fixedFlags   = flag.String("flags", "", `a level and switches, such as "-O2 --opt=disable-licm", instead of random ones`)
	keepDir      = flag.String("keep", "", "a directory for the random programs that fail")
	shrinkLimit  = flag.Int("shrink", 1, "how many failing programs to shrink, for each symptom")
)

// batchSize is the number of programs in one compilation: about one of each profile.
const batchSize = 16

// fuzzTargets names the common targets several times, and each other form of mask and gang once.
var fuzzTargets = []string{
	"avx2-i32x8", "avx512skx-x16", "sse4.2-i32x4", "neon-i32x4", "avx2-i32x8", "avx512skx-x16", "sse2-i32x4", "avx1-i32x8",
	"avx2-i32x8", "avx512skx-x16", "sse4.2-i32x4", "avx2-i32x16", "avx512icl-x8", "avx2-i64x4", "avx2-i32x8", "avx512icl-x16",
	"avx2-i16x16", "sse4.2-i8x16", "avx512skx-x32", "neon-i32x8", "avx2-i32x8", "avx512skx-x4", "sse4.2-i32x8",
}

// backends returns the targets of the -targets flag, or else the given ones.
func backends(t testing.TB, names ...string) []harness.Backend {
	t.Helper()
	if *targetList != "" {
		names = strings.Split(*targetList, ",")
	}
	list := harness.Named(t, names...)
	if list == nil {
		t.Skipf("this machine runs none of %v", names)
	}
	return list
}

func settingsFor(t *testing.T, batch uint64) harness.Settings {
	t.Helper()
	if *fixedFlags == "" {
		return harness.RandomSettings(rand.New(rand.NewPCG(batch, 0)))
	}
	words := strings.Split(*fixedFlags, " --opt=")
	s := harness.Settings{Switches: words[1:]}
	if _, err := fmt.Sscanf(words[0], "-O%d", &s.Level); err != nil {
		t.Fatalf("-flags: %v", err)
	}
	return s
}

// TestRandom checks generated programs. A seed's target and switches depend on the seed alone, so
// "-seed N -programs 1" repeats a failure.
func TestRandom(t *testing.T) {
	list := backends(t, fuzzTargets...)
	var mu sync.Mutex
	seen := map[string]int{}
	shrink := func(symptom string) bool {
		mu.Lock()
		defer mu.Unlock()
		seen[symptom]++
		return seen[symptom] <= *shrinkLimit
	}
	for seed, end := *firstSeed, *firstSeed+*programCount; seed < end; {
		n := seed / batchSize
		b := harness.Batch{Backend: list[n%uint64(len(list))], Settings: settingsFor(t, n), First: seed, Profile: *profile, Shrink: shrink}
		b.Count = min(end, (n+1)*batchSize) - seed
		seed += b.Count
		t.Run(fmt.Sprint(b.First), func(t *testing.T) {
			t.Parallel()
			keep(t, harness.Fuzz(t, b))
		})
	}
}

// TestEachSwitch runs a generated program on each of four targets under each safe switch alone, and under all together.
func TestEachSwitch(t *testing.T) {
	list := backends(t, "sse4.2-i32x4", "avx2-i32x8", "avx512skx-x16", "neon-i32x4")
	all := harness.SafeSwitches()
	choices := [][]string{all}
	for _, name := range all {
		choices = append(choices, []string{name})
	}
	for i, switches := range choices {
		for j, backend := range list {
			first := *firstSeed + uint64(i*len(list)+j)
			b := harness.Batch{Backend: backend, Settings: harness.Settings{Level: 2, Switches: switches}, First: first, Count: 1}
			t.Run(fmt.Sprint(first), func(t *testing.T) {
				t.Parallel()
				keep(t, harness.Fuzz(t, b))
			})
		}
	}
}

func keep(t *testing.T, reports map[string]string) {
	t.Helper()
	if *keepDir == "" {
		return
	}
	for name, text := range reports {
		if err := os.WriteFile(filepath.Join(*keepDir, name+".ispc"), []byte(text), 0o600); err != nil {
			t.Error(err)
		}
	}
}
