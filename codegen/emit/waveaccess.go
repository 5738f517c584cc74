package emit

import (
	lir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"

	"github.com/goispc/goispc/codegen/emit/ll"
	"github.com/goispc/goispc/codegen/ir"
)

// A stretch is a run of operations that the inactive lanes of a mask can sit out, behind one divergent
// branch. It starts and ends with an access under that mask, and of the values in it only the loaded
// ones, which mean nothing in inactive lanes anyway, are used afterwards.
type stretch struct {
	values []*ir.Value
	loads  []*ir.Value
	after  *ll.Label
}

// maxStretch bounds the search for the end of a stretch.
const maxStretch = 512

func isVaryingAccess(v *ir.Value) bool {
	return v.Op.Has(ir.Masked) && !v.Op.IsDivision() && v.Accessed().Varying()
}

// findStretches returns the stretch of each operation that is in one.
func findStretches(f *ir.Func) map[*ir.Value]*stretch {
	order, lastUse := make([]int, f.NumValues()), make([]int, f.NumValues())
	regions, count := []*ir.Region{f.Body}, 0
	f.Body.Walk(func(v *ir.Value) {
		count++
		order[v.ID] = count
		for _, a := range v.Args {
			lastUse[a.ID] = count
		}
		regions = append(regions, v.Regions...)
	})
	found := map[*ir.Value]*stretch{}
	for _, r := range regions {
		for i, v := range r.Values {
			if found[v] != nil || !isVaryingAccess(v) || v.Mask().IsTrue() {
				continue
			}
			s := longestStretch(r.Values[i:min(i+maxStretch, len(r.Values))], order, lastUse)
			for _, member := range s.values {
				found[member] = s
				if isVaryingAccess(member) && member.Op.Has(ir.Reads) {
					s.loads = append(s.loads, member)
				}
			}
		}
	}
	return found
}

func longestStretch(values []*ir.Value, order, lastUse []int) *stretch {
	s, mask, needed := &stretch{values: values[:1]}, values[0].Mask(), 0
	for i := 1; i < len(values); i++ {
		switch v := values[i]; {
		case v.Op == ir.Copy:
		case isVaryingAccess(v):
			if v.Mask() != mask || v.Op.Has(ir.CrossLane) {
				return s
			}
			if needed <= order[v.ID] {
				s.values = values[:i+1]
			}
		case v.Op.Has(ir.Lanewise) || v.Op == ir.Load:
			needed = max(needed, lastUse[v.ID])
		default:
			return s
		}
	}
	return s
}

// enter sends the inactive lanes to the end of a stretch.
func (g *wavefront) enter(s *stretch) {
	on, inside := g.value(s.values[0].Mask()), ll.NewLabel()
	s.after = g.label(s.loads)
	var zeros []ll.Value
	for _, t := range g.carriedTypes(s.loads) {
		zeros = append(zeros, ll.Zero(t))
	}
	g.Branch(on, inside.With(), s.after.With(zeros...))
	g.Enter(inside)
}

// rejoin ends a stretch. The barrier keeps LLVM from giving each side its own copy of what follows.
func (g *wavefront) rejoin(s *stretch) {
	g.Jump(g.edge(s.after, s.loads, s.loads))
	g.receive(s.loads, g.Enter(s.after))
	g.barrier()
}

func (g *wavefront) barrier() { g.Intrinsic("llvm.amdgcn.wave.barrier", ll.Void) }

// order keeps accesses on their side of this point. LLVM reasons about one lane, and would move a load of
// a[lane+1] across a store to a[lane]. The hardware keeps a wave's accesses in order, so this costs no instruction.
func (g *wavefront) order() {
	g.Do(&lir.InstFence{SyncScope: "wavefront", Ordering: enum.AtomicOrderingRelease})
	g.barrier()
	g.Do(&lir.InstFence{SyncScope: "wavefront", Ordering: enum.AtomicOrderingAcquire})
}

// access emits one lane's part of a varying load or store. Its stretch has applied the mask.
func (g *wavefront) access(v *ir.Value) {
	if v.Op.Has(ir.Reads) {
		g.set(v, g.fromMemory(g.loadWhole(v), v.Type))
		return
	}
	g.order()
	g.storeWhole(v, g.toMemory(v.Args[1]))
	g.order()
}

// once emits an atomic operation, which one lane does for all.
func (g *wavefront) once(v *ir.Value) ll.Value {
	g.order()
	old := g.When(g.Compare(enum.IPredEQ, g.lane, ll.Int32(0)), []ll.Value{ll.Zero(g.typeOf(v.Type))}, func() []ll.Value {
		return []ll.Value{g.atomic(v)}
	})
	g.order()
	return g.first(old[0])
}

// place returns where this lane accesses memory. All memory that the program can name is global.
func (g *wavefront) place(access *ir.Value) (ll.Value, int64) {
	p, size := g.pointer(access.Args[0], maxIndexDepth), access.Accessed().Elem.Size()
	switch {
	case !isVaryingAccess(access) || access.Op.Has(ir.Lanewise):
		return p, size
	case access.Op.Has(ir.CrossLane): // the ballot needs only the lanes that are here
		return g.Index(p, g.rank(g.value(access.Mask())), size), size
	}
	return g.Index(p, g.lane, size), size
}

// maxIndexDepth is how many steps of a varying address are shown to LLVM as steps from a base, which lets it
// keep the base in scalar registers.
const maxIndexDepth = 4

func (g *wavefront) pointer(p *ir.Value, depth int) ll.Value {
	switch {
	case !p.Type.Varying():
		return g.InGlobalMemory(g.value(p))
	case p.Op == ir.Splat:
		return g.pointer(p.Args[0], depth)
	case p.Op == ir.Index && depth > 0:
		return g.Index(g.pointer(p.Args[0], depth-1), g.value(p.Args[1]), p.Int)
	}
	return g.Cast(g.value(p), ll.GlobalPtr)
}
