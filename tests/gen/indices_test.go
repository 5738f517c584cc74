package gen

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/goispc/goispc/opt"
	"github.com/goispc/goispc/tests/call"
	"github.com/goispc/goispc/tests/harness"
)

// A point is the values of a kernel's variables at one access.
type point struct {
	i, j, lo, p, q int64
	data           []int32
	overflowed     *bool
}

// A term is an expression of 32 bits, and its value.
type term struct {
	text  string
	value func(point) int64
}

// int32 notes whether signed arithmetic has overflowed, after which a kernel may do anything that is safe.
func (at point) int32(x int64) int64 {
	*at.overflowed = *at.overflowed || x != int64(int32(x))
	return int64(int32(x))
}

var leaves = []term{
	{"i", func(at point) int64 { return at.i }},
	{"(i - lo)", func(at point) int64 { return at.i - at.lo }},
	{"j", func(at point) int64 { return at.j }},
	{"p", func(at point) int64 { return at.p }},
	{"q", func(at point) int64 { return at.q }},
	{"3", func(point) int64 { return 3 }},
	{"data[i - lo]", func(at point) int64 { return int64(at.data[at.i-at.lo]) }},
}

var operators = []struct {
	format string
	value  func(x, y int64) int64
}{
	{"(%s + %s)", func(x, y int64) int64 { return x + y }},
	{"(%s - %s)", func(x, y int64) int64 { return x - y }},
	{"(%s * %s)", func(x, y int64) int64 { return x * y }},
	{"((%s >> 1) + %s)", func(x, y int64) int64 { return x>>1 + y }},
	{"(%s %% 5 + (%s & 7))", func(x, y int64) int64 { return x%5 + y&7 }},
	{"min(%s, %s)", func(x, y int64) int64 { return min(x, y) }},
	{"max(%s, %s)", func(x, y int64) int64 { return max(x, y) }},
	{"(int)((uint)%s + (uint)%s)", func(x, y int64) int64 { return int64(int32(x + y)) }},
	{"(int)((uint)%s * (uint)%s)", func(x, y int64) int64 { return int64(int32(x * y)) }},
	{"(int)((int64)%s - %s)", func(x, y int64) int64 { return int64(int32(x - y)) }},
	{"((int8)%s + %s)", func(x, y int64) int64 { return int64(int8(x)) + y }},
	{"(int)((uint)%s << %s)", func(x, y int64) int64 { return int64(int32(x<<(y&31))) + truth(y != y&31)<<32 }}, // A large count is an overflow.
}

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

func randomTerm(r *rand.Rand, depth int) term {
	if depth == 0 {
		return pick(r, pick(r, leaves[:2]...), pick(r, leaves[:6]...), pick(r, leaves...))
	}
	op, x, y := pick(r, pick(r, operators[:3]...), pick(r, operators...)), randomTerm(r, depth-1), randomTerm(r, r.IntN(depth))
	return term{fmt.Sprintf(op.format, x.text, y.text), func(at point) int64 { return at.int32(op.value(x.value(at), y.value(at))) }}
}

// rows bounds j.
const rows = 3

// A loop runs i from lo up to hi, and perhaps j below rows.
type loop struct {
	text   string
	visits func(step, j int64) bool // step is i - lo
}

func every(_, _ int64) bool    { return true }
func firstRow(_, j int64) bool { return j == 0 }

var loops = []loop{
	{"foreach (i = lo ... hi)", firstRow},
	{"foreach (j = 0 ... ROWS, i = lo ... hi)", every},
	{"foreach_tiled (j = 0 ... ROWS, i = lo ... hi)", every},
	{"for (uniform int j = 0; j < ROWS; j++) foreach (i = lo ... hi)", every},
	{"foreach (i = lo ... hi) for (uniform int j = ROWS - 1; j >= 0; j--)", every},
	{"foreach (j = 0 ... ROWS) for (int i = lo + j; i < hi; i += 2)", func(step, j int64) bool { return step >= j && (step-j)%2 == 0 }},
	{"foreach (j = 0 ... ROWS) for (int i = lo + j * j; i < hi; i++)", func(step, j int64) bool { return step >= j*j }},
	{"foreach (j = 0 ... ROWS) for (int i = lo + j * j; i < hi; i += 5)", func(step, j int64) bool { return step%5 == j*j }},
	{"for (int i = lo + programIndex; i < hi; i += programCount)", firstRow},
	{"for (uniform int i = lo; i < hi; i++)", firstRow},
	{"for (uniform int i = hi - 1; i >= lo; i--)", firstRow},
	{"for (uniform int i = lo; i <= hi - 1; i += 3)", func(step, j int64) bool { return j == 0 && step%3 == 0 }},
}

func truth(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

var guards = []term{
	{"true", func(point) int64 { return 1 }},
	{"q > 0", func(at point) int64 { return truth(at.q > 0) }},
	{"i - lo > 2", func(at point) int64 { return truth(at.i-at.lo > 2) }},
	{"(i & 1) == 0", func(at point) int64 { return 1 - at.i&1 }},
	{"data[i - lo] > 2", func(at point) int64 { return truth(at.data[at.i-at.lo] > 2) }},
}

// An element is a type, with the member of it that is used. That lies at its start.
type element struct {
	name, member string
	size         int64
}

var elements = []element{{"int8", "", 1}, {"int16", "", 2}, {"int", "", 4}, {"int64", "", 8}, {"Odd", ".v", 3}}

// The accesses, in which X stands for the index and M for the member.
var (
	reads  = []string{"best = max(best, (int)a[X + by]M);", "best = max(best, (int)(a + by)[X]M);", "best = max(best, (int)at(a, X + by)[0]M);"}
	writes = []string{"a[X + by]M = MARK;", "(a + by)[X]M = MARK;", "at(a + by, X)[0]M = MARK;"}
)

const (
	mark         = 127
	indexPrelude = `#define ROWS %d
#define MARK %d
struct Odd { int8 v, rest[2]; };
template <typename T> noinline uniform T *varying at(uniform T *uniform a, int k) { return a + k; }
`
)

// An indexing kernel makes one access, in a loop and under a guard.
type indexing struct {
	name string
	loop
	element
	guard, index term
	access       string
}

func (k indexing) source() string {
	access := strings.NewReplacer("MARK", "MARK", "X", k.index.text, "M", k.member).Replace(k.access)
	return fmt.Sprintf(`export uniform int %s(uniform %s a[], const uniform int data[], uniform int lo, uniform int hi, uniform int p, uniform int q, uniform int by) {
    uniform int j = 0;
    int best = 0;
    { %s if (%s) %s }
    return reduce_max(best);
}
`, k.name, k.element.name, k.text, k.guard.text, access)
}

// indices returns the set that a call uses, before it adds by.
func (k indexing) indices(at point, hi int64) []int64 {
	used := map[int64]bool{}
	for at.j = range int64(rows) {
		for at.i = at.lo; at.i < hi; at.i++ {
			if k.visits(at.i-at.lo, at.j) && k.guard.value(at) != 0 {
				used[k.index.value(at)] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(used))
}

// try makes a call whose indices end at, or just beyond, an end of the slice, if they lie close enough together.
func (k indexing) try(m call.Module, r *rand.Rand) error {
	const longest, steps = 3000, 70
	number := func() int64 {
		return pick(r, r.Int64N(9), r.Int64N(9), r.Int64N(9), -r.Int64N(4), pick[int64](r, math.MaxInt32, math.MinInt32, 1<<30, 1<<31-200, -1<<29, 1<<16))
	}
	at := point{lo: max(min(number(), math.MaxInt32-4*steps), math.MinInt32+4*steps), p: number(), q: number(), overflowed: new(bool)}
	hi := at.lo + pick(r, r.Int64N(steps), r.Int64N(10)-1)
	for range steps {
		at.data = append(at.data, r.Int32N(7))
	}
	used, by, length := k.indices(at, hi), number(), r.Int64N(steps)
	if len(used) > 0 {
		by = at.int32(pick[int64](r, 0, 0, 0, 1, -1) - used[0])
		length = min(max(at.int32(used[len(used)-1]+by)+pick[int64](r, 1, 1, 1, 0, 2), 0), longest)
	}
	a := make([]byte, length*k.size)
	for n := range length {
		a[n*k.size] = byte(n % mark)
	}
	want, wantBest, wantFailure := bytes.Clone(a), int32(0), false
	for _, n := range used {
		if n += by; n < 0 || n >= length {
			wantFailure = true
		} else if slices.Contains(writes, k.access) {
			want[n*k.size] = mark
		} else {
			wantBest = max(wantBest, int32(n%mark))
		}
	}
	var best int32
	args := []call.Arg{call.Slice(a), call.Slice(at.data)}
	args[0].AfterFence = r.IntN(2) == 0
	for _, x := range []int64{at.lo, hi, at.p, at.q, by} {
		args = append(args, call.Scalar(int32(x)))
	}
	_, err := m.Call(k.name, append(withSizes(args), call.Result(&best))...)
	switch failed := err != nil; {
	case failed && !isFailedCheck(err):
	case *at.overflowed, failed && wantFailure, !failed && !wantFailure && best == wantBest && bytes.Equal(a, want):
		return nil
	case !failed:
		err = errors.New("wrong results, or no failure")
	}
	return fmt.Errorf("lo %d, hi %d, p %d, q %d, by %d, length %d, indices %v: %w", at.lo, hi, at.p, at.q, by, length, used, err)
}

// TestIndices makes sure that a call fails a check if and only if it comes to an access outside its slice.
func TestIndices(t *testing.T) {
	t.Parallel()
	const kernels, calls = 30, 150
	backends := checkingBackends()
	for batch := range 2 * *batches {
		seed := *firstSeed + batch
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r, source := rand.New(rand.NewPCG(seed, 0)), fmt.Sprintf(indexPrelude, rows, mark)
			var list []indexing
			for n := range kernels {
				k := indexing{
					fmt.Sprint("k", n), loops[n%len(loops)], pick(r, elements...),
					pick(r, guards[0], pick(r, guards...)), randomTerm(r, r.IntN(3)), pick(r, slices.Concat(reads, writes)...),
				}
				if n < len(loops) { // Each loop gets one access that is sure to be checked ahead of it.
					k.guard, k.index, k.access = guards[0], leaves[0], pick(r, reads[0], writes[0])
				}
				list, source = append(list, k), source+k.source()
			}
			m := harness.Load(t, backends[seed%uint64(len(backends))], "indices.ispc", source, opt.Default())
			for _, k := range list {
				for range calls {
					if err := k.try(m.(starved).Module, r); err != nil {
						t.Errorf("%s%v", k.source(), err)
						break
					}
				}
			}
		})
	}
}
