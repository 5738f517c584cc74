package interp

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/goispc/goispc/gpu/hsaco"
	"github.com/goispc/goispc/targets"
	"github.com/goispc/goispc/targets/llvm"
)

// A computation is LLVM IR that computes %r from %a and %b, with the same in Go. LLVM expands most of
// them into long sequences, which give the right bits only if every instruction in them does.
type computation struct {
	kind kind
	ir   string
	want func(a, b uint64) uint64 // of widened values
}

func floats(f func(a, b float64) float64) func(a, b uint64) uint64 {
	return func(a, b uint64) uint64 { return math.Float64bits(f(math.Float64frombits(a), math.Float64frombits(b))) }
}

func computations() (list []computation) {
	for _, k := range []kind{f16, f32, f64} {
		list = append(list,
			computation{k, "%r = fdiv T %a, %b", floats(func(a, b float64) float64 { return a / b })},
			computation{k, "%r = call T @llvm.sqrt.S(T %a)", floats(func(a, _ float64) float64 { return math.Sqrt(a) })},
			computation{k, "%c = fcmp ult T %a, %b\n%m = fmul T %a, %b\n%r = select i1 %c, T %m, T 2.5", floats(func(a, b float64) float64 {
				return map[bool]float64{true: 2.5, false: a * b}[a >= b]
			})})
	}
	for _, k := range []kind{{'i', 8}, i16, i32, i64} {
		unsigned := kind{'u', k.bits}.widen
		list = append(list,
			computation{k, "%d = or T %b, 1\n%r = udiv T %a, %d", func(a, b uint64) uint64 { return unsigned(a) / unsigned(b|1) }},
			computation{k, "%d = or T %b, 1\n%e = and T %d, -3\n%r = srem T %a, %e", func(a, b uint64) uint64 { return uint64(int64(a) % int64((b|1)&^2)) }},
			computation{k, "%m = mul T %a, %b\n%n = and T %b, 7\n%r = ashr T %m, %n", func(a, b uint64) uint64 { return uint64(int64(k.widen(a*b)) >> (b & 7)) }},
			computation{k, "%r = call T @llvm.usub.sat.S(T %a, T %b)", func(a, b uint64) uint64 { return a - min(unsigned(a), unsigned(b)) }},
			computation{k, "%r = call T @llvm.ctlz.S(T %a, i1 0)", func(a, _ uint64) uint64 { return uint64(int(k.bits) - bits.Len64(unsigned(a))) }})
	}
	return append(list,
		computation{i64, "%f = sitofp T %a to float\n%i = bitcast float %f to i32\n%r = zext i32 %i to T", func(a, _ uint64) uint64 { return uint64(math.Float32bits(float32(int64(a)))) }},
		computation{i32, "%n = and T %a, 15\n%r = call T @sum(T %n)", func(a, _ uint64) uint64 { return a & 15 * (a&15 + 1) / 2 }},
		computation{i32, privateArray(8), fromPrivateArray},
		computation{i32, privateArray(300), fromPrivateArray})
}

// privateArray stays in registers if it is short, and needs scratch memory otherwise.
func privateArray(n int) string {
	return fmt.Sprintf(`%%t = alloca [%d x i32], addrspace(5)
store [8 x i32] zeroinitializer, ptr addrspace(5) %%t
%%i = and i32 %%a, 7
%%j = and i32 %%b, 7
%%to = getelementptr i32, ptr addrspace(5) %%t, i32 %%i
store i32 %%b, ptr addrspace(5) %%to
%%from = getelementptr i32, ptr addrspace(5) %%t, i32 %%j
%%r = load i32, ptr addrspace(5) %%from`, n)
}

func fromPrivateArray(a, b uint64) uint64 { return b * bit(a&7 == b&7) }

const recursion = `define internal i32 @sum(i32 %n) noinline {
  %zero = icmp eq i32 %n, 0
  br i1 %zero, label %stop, label %more
stop:
  ret i32 0
more:
  %m = sub i32 %n, 1
  %s = call i32 @sum(i32 %m)
  %r = add i32 %s, %n
  ret i32 %r
}
`

// kernel applies the computation in place to records of two 8-byte operands: one record for each lane,
// or one for each wave, which gives the work to the scalar unit.
func (c computation) kernel(name, index string) string {
	t := map[kind]string{f16: "half", f32: "float", f64: "double"}[c.kind]
	if t == "" {
		t = c.kind.String()
	}
	return strings.NewReplacer("T", t, "S", c.kind.String()).Replace(`define amdgpu_kernel void @` + name + `(ptr addrspace(1) %p) "amdgpu-flat-work-group-size"="32,64" {
%lane = call i32 @llvm.amdgcn.workitem.id.x()
%wave = call i32 @llvm.amdgcn.workgroup.id.x()
` + index + `
%pa = getelementptr [2 x i64], ptr addrspace(1) %p, i32 %k
%pb = getelementptr i64, ptr addrspace(1) %pa, i32 1
%a = load T, ptr addrspace(1) %pa, align 8
%b = load T, ptr addrspace(1) %pb, align 8
` + c.ir + `
store T %r, ptr addrspace(1) %pa
ret void
}
`)
}

func load(t *testing.T, chip, text string) (*Program, *Memory) {
	t.Helper()
	target := must(targets.Lookup("amdgpu-" + chip))(t)
	result := must(llvm.Compile(text, llvm.Job{Target: target, Level: 2, Passes: "amdgpu-attributor"}))(t)
	object := must(hsaco.Parse(must(hsaco.Link(result.Data))(t)))(t)
	memory := &Memory{}
	return must(Load(object, memory))(t), memory
}

func must[T any](v T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
}

// sample returns random bits, which often stand at the ends of the kind's range.
func sample(r *rand.Rand, k kind) uint64 {
	v := r.Uint64() & ones(k.bits)
	switch r.IntN(4) {
	case 0:
		return v >> r.UintN(k.bits+1)
	case 1:
		return v | ones(k.bits-1)&^ones(k.bits-2-r.UintN(11)%(k.bits-2))
	}
	return v
}

func TestCompiledArithmetic(t *testing.T) {
	list := computations()
	for chip, generation := range generations {
		t.Run(chip, func(t *testing.T) {
			t.Parallel()
			lanes := map[bool]int{true: 64, false: 32}[generation == 9]
			text := recursion
			for i, c := range list {
				text += c.kernel(fmt.Sprint("lanes", i), fmt.Sprintf("%%first = mul i32 %%wave, %d\n%%k = add i32 %%first, %%lane", lanes))
				text += c.kernel(fmt.Sprint("waves", i), "%k = add i32 %wave, 0")
			}
			p, memory := load(t, chip, text)
			for i, c := range list {
				c.check(t, p, memory, fmt.Sprint("lanes", i), 4096/lanes, 4096)
				c.check(t, p, memory, fmt.Sprint("waves", i), 40, 40)
			}
		})
	}
}

func (c computation) check(t *testing.T, p *Program, memory *Memory, kernel string, waves, records int) {
	r := rand.New(rand.NewPCG(1, 2))
	operands := make([]uint64, 2*records)
	for i := range operands {
		operands[i] = sample(r, c.kind)
	}
	data := must(binary.Append(nil, binary.LittleEndian, operands))(t)
	if err := p.Dispatch(t.Context(), kernel, [3]uint32{uint32(waves), 1, 1}, binary.LittleEndian.AppendUint64(nil, memory.Map(data))); err != nil {
		t.Errorf("%v %q: %v", c.kind, c.ir, err)
		return
	}
	isNaN := func(raw uint64) bool { return c.kind.class == 'f' && c.kind.classify(raw) < 2 }
	for i := range records {
		a, b := operands[2*i], operands[2*i+1]
		got, want := loadUint(data[16*i:]), c.kind.narrow(c.want(c.kind.widen(a), c.kind.widen(b)))
		if got != want && (!isNaN(got) || !isNaN(want)) {
			t.Errorf("%s: %v %q of %#x and %#x is %#x, want %#x", kernel, c.kind, c.ir, a, b, got, want)
			return
		}
	}
}

func TestFaults(t *testing.T) {
	const unset = `%x = call i32 asm sideeffect "", "={v77}"()` + "\n"
	cases := []struct{ ir, want string }{
		{"%q = getelementptr i8, ptr addrspace(1) %p, i32 %lane\nstore i8 1, ptr addrspace(1) %q", "lane 31: access of 1 bytes at offset 31 of a buffer of 31 bytes"},
		{"%q = getelementptr i8, ptr addrspace(1) %p, i32 -1\nstore i8 1, ptr addrspace(1) %q", "no buffer"},
		{"store volatile i32 1, ptr addrspace(1) @table", "read-only"},
		{unset + "store i32 %x, ptr addrspace(1) %p", "never written reaches memory"},
		{unset + "%i = and i32 %x, 3\n%q = getelementptr i8, ptr addrspace(1) %p, i32 %i\nstore i8 1, ptr addrspace(1) %q", "never written decides an address"},
		{unset + "%u = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %x)\n%c = icmp slt i32 %u, 0\nbr i1 %c, label %a, label %b\na:\nstore i8 1, ptr addrspace(1) %p\nret void\nb:", "never written decides which code"},
		{"%x = uitofp i32 %lane to float\n%s = call float @llvm.amdgcn.sin.f32(float %x)\nstore float %s, ptr addrspace(1) %p", "unknown instruction"},
		{"call void @llvm.trap()", "trapped"},
		{"br label %again\nagain:\nstore volatile i8 1, ptr addrspace(1) %p\nbr label %again\nnever:", "too many instructions"},
	}
	text := "@table = protected addrspace(1) constant i32 0\n"
	for i, c := range cases {
		text += fmt.Sprintf("define amdgpu_kernel void @k%d(ptr addrspace(1) %%p) {\n%%lane = call i32 @llvm.amdgcn.workitem.id.x()\n%s\nret void\n}\n", i, c.ir)
	}
	p, memory := load(t, "gfx1100", text)
	p.Limit = 1000
	for i, c := range cases {
		err := p.Dispatch(t.Context(), fmt.Sprint("k", i), [3]uint32{1, 1, 1}, binary.LittleEndian.AppendUint64(nil, memory.Map(make([]byte, 31))))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: error %v, want %q", c.ir, err, c.want)
		}
	}
}
