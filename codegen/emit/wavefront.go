package emit

import (
	"strconv"

	lir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/enum"

	"github.com/goispc/goispc/codegen/emit/ll"
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/targets"
)

// wavefront is the gang of an AMD GPU. LLVM sees the program of one lane, so a varying value is a scalar
// and a mask an i1. All lanes follow the same path, since every branch tests a uniform value or a ballot,
// and so cross-lane operations always see the whole wave. Only masked accesses leave lanes behind.
type wavefront struct {
	*function
	lane    ll.Value // the lane's number
	stretch map[*ir.Value]*stretch
}

func newWavefront(f *function) *wavefront {
	return &wavefront{f, f.Intrinsic("llvm.amdgcn.workitem.id.x", ll.I32), findStretches(f.source)}
}

// forWavefronts adapts the declaration of a function to a GPU.
func (m *module) forWavefronts(f *ir.Func, out *lir.Func) {
	width := strconv.Itoa(m.Target.Width)
	out.FuncAttrs = append(out.FuncAttrs, enum.FuncAttrConvergent,
		ll.Setting("amdgpu-flat-work-group-size", width+","+width), ll.Setting("uniform-work-group-size", "true"))
	if f.Kernel != nil {
		out.CallingConv, out.Visibility = enum.CallingConvAMDGPUKernel, enum.VisibilityProtected
	}
}

// setCodeObjectVersion asks for version 5, which every ROCm since 5.3 loads.
func (m *module) setCodeObjectVersion() {
	const mustAgree = 1
	m.out.Name("llvm.module.flags", m.out.Node(ll.Int32(mustAgree), ll.Text("amdhsa_code_object_version"), ll.Int32(500)))
}

// constant computes a constant from the lane's number, in the entry block, where every use can see it.
func (g *wavefront) constant(t ll.Type, lane func(k int) int64) ll.Value {
	return g.In(g.Func.Blocks[0], func() ll.Value {
		linear, bits := true, uint64(0)
		step := lane(1) - lane(0)
		for k := range g.Target.Width {
			linear = linear && lane(k) == lane(0)+int64(k)*step
			bits |= uint64(lane(k)&1) << k
		}
		n := ll.AsInt(t)
		switch {
		case ll.ElemBits(t) == 1:
			// Not llvm.amdgcn.inverse.ballot: LLVM 22 loads a negative constant for it without its high half.
			word := g.ballotType()
			return g.Zext(g.Emit(lir.NewLShr(ll.Const(word, int64(bits)), g.Zext(g.lane, word))), ll.I1)
		case linear:
			return g.Cast(g.Add(g.Mul(g.Zext(g.lane, n), ll.Const(n, step)), ll.Const(n, lane(0))), t)
		}
		return g.fromTable(t, lane)
	})
}

func (g *wavefront) fromTable(t ll.Type, lane func(k int) int64) ll.Value {
	size := int64(ll.ElemBits(t) / 8)
	var data []byte
	for i := range size * int64(g.Target.Width) {
		data = append(data, byte(lane(int(i/size))>>(i%size*8)))
	}
	table := g.out.NewGlobalDef("lanes."+strconv.Itoa(len(g.out.Globals)), constant.NewCharArray(data))
	table.Linkage, table.Immutable, table.UnnamedAddr = enum.LinkagePrivate, true, enum.UnnamedAddrUnnamedAddr
	table.AddrSpace, table.Align = ll.GlobalSpace, lir.Align(size)
	return g.Load(t, g.Index(ll.Address(ll.GlobalPtr, table), g.lane, size), size)
}

func (g *wavefront) operation(v *ir.Value) bool {
	s := g.stretch[v]
	if s != nil && v == s.values[0] {
		g.enter(s)
	}
	if !g.own(v) {
		g.shared(v)
	}
	if s != nil && v == s.values[len(s.values)-1] {
		g.rejoin(s)
	}
	return true
}

// own emits v if a wave does it in a way of its own.
func (g *wavefront) own(v *ir.Value) bool {
	switch op := v.Op; {
	case v.Type.Varying() && v.Type.Lanes != g.Target.Width:
		panic("emit: a value has not the lanes of a wave: " + v.String())
	case isVaryingAccess(v):
		g.access(v)
	case ir.Any <= op && op <= ir.ScanOr:
		g.set(v, g.crossLane(v))
	case ir.AtomicAdd <= op && op <= ir.AtomicCompareSwap:
		g.set(v, g.once(v))
	case op == ir.Prefetch:
	case op == ir.Intrinsic && v.Aux == ir.Name("llvm.trap") && g.Target.ISA == targets.GFX1100:
		// LLVM 22 expands this chip's first trap and loses its place among the blocks after it.
		// Where the driver lets the chip ignore a trap, the wave halts.
		g.Asm("s_trap 2\ns_sethalt 5", "", true, ll.Void)
	case op == ir.Intrinsic && v.Aux == ir.ScratchInUse:
		g.set(v.Results[0], g.ScratchOffset())
	case op == ir.Opaque:
		g.set(v, g.byWords(func(w ...ll.Value) ll.Value { return g.Asm("", "=v,0", true, ll.I32, w[0]) }, g.value(v.Args[0])))
		g.trust([]*ir.Value{v})
	case op == ir.RcpEstimate && v.Type.Elem == ir.F32:
		g.set(v, g.Generic("llvm.amdgcn.rcp", g.value(v.Args[0])))
	case op == ir.RsqrtEstimate && v.Type.Elem == ir.F32:
		g.set(v, g.Generic("llvm.amdgcn.rsq", g.value(v.Args[0])))
	case op == ir.Call || op == ir.CallIndirect:
		g.call(v)
		g.trust(v.Results)
	default:
		return false
	}
	return true
}

// trust tells LLVM which of the values are uniform. It takes all that a call passes to be divergent.
func (g *wavefront) trust(values []*ir.Value) {
	for _, v := range values {
		if !v.Type.Varying() {
			g.set(v, g.first(g.value(v)))
		}
	}
}
