package emit

import (
	"math/bits"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/targets"
)

// maskWidths gives each mask the width of its lanes.
//
// Masks that meet in logic or at a join form a family, which has one width, so
// that nothing is converted between them. The data that a family's masks come
// from and apply to vote on that width, and a vote in a loop counts for more.
type maskWidths struct {
	usual  int                     // the target's own width
	parent map[*ir.Value]*ir.Value // towards the head of a family
	votes  map[*ir.Value]*ballot   // by head
}

// A ballot holds the votes for lanes of 8, 16, 32 and 64 bits.
type ballot [4]float64

const loopWeight = 8

func chooseMaskWidths(f *ir.Func, t *targets.Target) maskWidths {
	w := maskWidths{t.MaskBits, map[*ir.Value]*ir.Value{}, map[*ir.Value]*ballot{}}
	if !t.HasMaskRegisters() {
		f.Body.Walk(w.relate)
		for _, p := range f.Body.Params {
			w.vote(p, w.usual, 1)
		}
		w.poll(f.Body, 1)
	}
	return w
}

// bits returns the width of the lanes of m.
func (w maskWidths) bits(m *ir.Value) int {
	votes, best := w.votes[w.head(m)], w.usual
	if votes != nil {
		for width := 8; width <= 64; width *= 2 {
			if votes[choice(width)] > votes[choice(best)] {
				best = width
			}
		}
	}
	return best
}

func choice(width int) int { return bits.TrailingZeros(uint(width / 8)) }

func (w maskWidths) head(m *ir.Value) *ir.Value {
	if w.parent[m] == nil {
		return m
	}
	w.parent[m] = w.head(w.parent[m])
	return w.parent[m]
}

// join puts two masks in one family. Those that are as cheap in one width as in another stay apart.
func (w maskWidths) join(x, y *ir.Value) {
	if !x.Type.IsMask() || x.Op == ir.Const || x.Op == ir.Undef || isPrefix(x) {
		return
	}
	if x, y = w.head(x), w.head(y); x != y {
		w.parent[x] = y
	}
}

func (w maskWidths) joinEach(values, receivers []*ir.Value) {
	for i, v := range values {
		w.join(v, receivers[i])
	}
}

// relate joins the masks that meet in v.
func (w maskWidths) relate(v *ir.Value) {
	switch v.Op {
	case ir.When:
		w.joinEach(v.Args[1:], v.Results)
	case ir.Loop:
		w.joinEach(v.Args, v.Body().Params)
	case ir.Foreach:
		w.joinEach(v.Args[2:], v.Results)
		w.joinEach(v.Body().Params[2:], v.Results)
	case ir.Yield:
		w.joinEach(v.Args, v.Region().Owner.Results)
	case ir.Break:
		w.joinEach(v.Args, v.Target().Results)
	case ir.Repeat:
		w.joinEach(v.Next(), v.Region().Params)
		w.joinEach(v.Done(), v.Region().Owner.Results)
	case ir.And, ir.Or, ir.Xor, ir.Not, ir.Select, ir.Eq, ir.Ne:
		for _, a := range v.Args {
			if v.Type.IsMask() {
				w.join(a, v)
			}
		}
	}
}

func (w maskWidths) vote(m *ir.Value, width int, weight float64) {
	if !m.Type.IsMask() || width == 1 {
		return
	}
	m = w.head(m)
	if w.votes[m] == nil {
		w.votes[m] = new(ballot)
	}
	w.votes[m][choice(width)] += weight
}

// poll takes the votes of the operations in r.
func (w maskWidths) poll(r *ir.Region, weight float64) {
	for _, v := range r.Values {
		switch op := v.Op; {
		case op == ir.Loop || op == ir.Foreach:
			w.poll(v.Body(), weight*loopWeight)
		case op.Has(ir.Holder):
			for _, inner := range v.Regions {
				w.poll(inner, weight)
			}
		case op.IsCompare():
			w.vote(v, v.Args[0].Type.Elem.Bits(), weight)
		case op == ir.Select || op == ir.SExt || op == ir.ZExt:
			w.vote(v.Args[0], v.Type.Elem.Bits(), weight)
		case op.Has(ir.Masked) && !op.IsDivision():
			w.vote(v.Mask(), max(v.Accessed().Elem.Bits(), 8), weight/2)
			if v.Type.IsMask() {
				w.vote(v, 8, weight)
			}
		case op == ir.Shuffle && v.Type.IsMask():
			w.vote(v, w.bits(v.Args[0]), weight/2)
		case op == ir.Call || op == ir.CallIndirect || op == ir.Return:
			for _, a := range v.Args {
				w.vote(a, w.usual, weight)
			}
		}
	}
}
