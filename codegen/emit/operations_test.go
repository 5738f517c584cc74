package emit_test

import (
	"bytes"
	"encoding/binary"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/targets"
	"github.com/goispc/goispc/targets/llvm"
)

var (
	share = flag.Int("share", 8, "run one trial in this many on each target")
	seed  = flag.Uint64("seed", 1, "for the choice of trials and their data")
)

const samplesPerTrial = 24

// A trial is the body of a function of four buffers, %out, %a, %b and %c, with a source of data for it.
type trial struct {
	body   string
	sample func(r random) sample
}

// A sample is what the buffers hold before a call, and what the first must hold after it.
type sample struct {
	out, a, b, c vector
	want         []lane
}

// A vector is the contents of a buffer.
type vector struct {
	elem  ir.Elem
	lanes []int64
}

func (v vector) appendTo(data []byte) []byte {
	data = binary.LittleEndian.AppendUint32(data, uint32(len(v.lanes)*int(v.elem.Size())))
	for _, bits := range v.lanes {
		data = append(data, binary.LittleEndian.AppendUint64(nil, v.elem.Unsigned(bits))[:v.elem.Size()]...)
	}
	return data
}

// giving returns s with room for the result, whose lane k must be want(k).
func (s sample) giving(t ir.Type, want func(k int) lane) sample {
	s.out = vector{t.Elem, make([]int64, max(t.Lanes, 1))}
	for k := range s.out.lanes {
		s.want = append(s.want, want(k))
	}
	return s
}

type random struct{ *rand.Rand }

// bits returns an element that is often small, or at an edge of its type.
func (r random) bits(e ir.Elem) int64 {
	edges := []float64{0, math.Copysign(0, -1), math.Inf(1), math.Inf(-1), math.NaN(), 65520, 0x1p-25, 1 + 0x1p-11 + 0x1p-40, 0x1p23 - 0.5}
	switch choice := r.IntN(8); {
	case e == ir.Bool:
		return -int64(choice & 1)
	case choice < 3:
		return e.Wrap(int64(r.Uint64()))
	case !e.IsFloat() && choice == 3:
		return e.Wrap(1<<(e.Bits()-1) - r.Int64N(2))
	case !e.IsFloat():
		return r.Int64N(40) - 8
	case choice == 3:
		return e.FloatBits(edges[r.IntN(len(edges))])
	case choice == 4:
		return e.FloatBits(math.Ldexp(r.NormFloat64(), r.IntN(60)-30))
	}
	return e.FloatBits(float64(r.IntN(81)-40) / 4)
}

func (r random) vector(e ir.Elem, n int) vector {
	return fill(e, n, func(int) int64 { return r.bits(e) })
}

func fill(e ir.Elem, n int, bits func(k int) int64) vector {
	v := vector{e, make([]int64, n)}
	for k := range n {
		v.lanes[k] = bits(k)
	}
	return v
}

// TestOperations runs operations of every type and of many lane counts against a reference.
func TestOperations(t *testing.T) {
	for i, c := range []struct {
		targets.Request
		level int
	}{
		{targets.Request{Name: "sse2"}, 2},
		{targets.Request{Name: "sse4-i8x16"}, 2},
		{targets.Request{Name: "avx1"}, 1},
		{targets.Request{Name: "avx2"}, 2},
		{targets.Request{Name: "avx2-i64x4"}, 0},
		{targets.Request{Name: "avx512skx-x8"}, 2},
		{targets.Request{Name: "avx512icl-x16"}, 2},
		{targets.Request{Name: "avx512spr-x16"}, 2},
		{targets.Request{Name: "neon"}, 2},
		{targets.Request{Name: "neon", CPU: "apple-a14"}, 0},
	} {
		t.Run(c.Name+c.CPU, func(t *testing.T) {
			t.Parallel()
			r := random{rand.New(rand.NewPCG(*seed, uint64(i)))}
			trials := slices.DeleteFunc(allTrials(r), func(trial) bool { return r.IntN(*share) != 0 })
			o := optionsFor(t, c.Request)
			o.Opt.Level = c.level
			object := compile(t, parse(t, moduleOf(trials)), o, llvm.Object)
			requireSelfContained(t, object)

			var input []byte
			var samples []sample
			for number, trial := range trials {
				for range samplesPerTrial {
					s := trial.sample(r)
					input = binary.LittleEndian.AppendUint32(input, uint32(number))
					input = s.c.appendTo(s.b.appendTo(s.a.appendTo(s.out.appendTo(input))))
					samples = append(samples, s)
				}
			}
			harness := program(t, o.Target, object, "testdata/harness.c")
			harness.Stdin = bytes.NewReader(input)
			output, err := harness.Output()
			judge(t, trials, samples, output, err)
		})
	}
}

func moduleOf(trials []trial) string {
	var text strings.Builder
	fmt.Fprintf(&text, "width 4\nglobal @trials[%d, 8] public", 8*len(trials))
	for i := range trials {
		fmt.Fprintf(&text, " (%d, @t%d, 0)", 8*i, i)
	}
	for i, trial := range trials {
		fmt.Fprintf(&text, "\nfunc @t%d(%%out: ptr, %%a: ptr, %%b: ptr, %%c: ptr) {\n%sreturn\n}", i, trial.body)
	}
	return text.String() + "\n"
}

// judge reports the first wrong lane of each trial.
func judge(t *testing.T, trials []trial, samples []sample, output []byte, exit error) {
	t.Helper()
	failed := map[int]bool{}
	for i, s := range samples {
		number, e := i/samplesPerTrial, s.out.elem
		for k, want := range s.want {
			if len(output) < int(e.Size()) {
				t.Fatalf("%v, in or just before\n%swith %v", exit, trials[number].body, s)
			}
			var word [8]byte
			output = output[copy(word[:e.Size()], output):]
			got := int64(binary.LittleEndian.Uint64(word[:]))
			bothNaN := e.IsFloat() && math.IsNaN(e.Float(got)) && math.IsNaN(e.Float(want.bits))
			if got != int64(e.Unsigned(want.bits)) && !want.undefined && !bothNaN && !failed[number] {
				failed[number] = true
				t.Errorf("lane %d is %#x, want %#x, in\n%swith %x", k, got, e.Unsigned(want.bits), trials[number].body, [][]int64{s.a.lanes, s.b.lanes, s.c.lanes})
			}
		}
	}
	if exit != nil {
		t.Error(exit)
	}
}
