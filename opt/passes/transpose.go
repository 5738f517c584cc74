package passes

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// blockFields is how many 32-bit fields fill the 128 bits within which shuffles are cheap.
const blockFields = 4

// transposes reports whether gathers like v are better done by transposedLoads.
func (c *context) transposes(v *ir.Value) bool {
	return v.Type.Elem.Bits() == 32 && v.Type.Lanes%blockFields == 0 && (v.Mask().IsTrue() || guardedBy(v, v.Mask()))
}

// transposedLoads gathers four neighbouring fields with one load for each lane. A lane must be on.
//
//	x0 y0 z0 w0        x0 x1 x2 x3
//	x1 y1 z1 w1   =>   y0 y1 y2 y3
//	...                ...
func transposedLoads(b *ir.Builder, p, m *ir.Value, t ir.Type) []*ir.Value {
	lanePointer := lanePointers(b, p, m)
	rows := make([]*ir.Value, blockFields)
	for r := range rows {
		var blocks []*ir.Value
		for lane := r; lane < t.Lanes; lane += blockFields {
			blocks = append(blocks, b.Load(t.Elem.Vector(blockFields), lanePointer(lane)))
		}
		rows[r] = pickFrom(b, blocks, inOrder(t.Lanes))
	}
	// unpack interleaves runs of lanes from the low or the high half of each block of x and y.
	unpack := func(x, y *ir.Value, run, half int) *ir.Value {
		return b.Shuffle(x, y, t.Lanes, func(k int) int {
			at := k % blockFields
			return k - at + 2*half + at/(2*run)*run + at%run + at/run%2*t.Lanes
		})
	}
	var fields []*ir.Value
	for half := range 2 {
		upper, lower := unpack(rows[0], rows[1], 1, half), unpack(rows[2], rows[3], 1, half)
		fields = append(fields, unpack(upper, lower, 2, 0), unpack(upper, lower, 2, 1))
	}
	return fields
}

func inOrder(n int) []int {
	lanes := make([]int, n)
	for k := range lanes {
		lanes[k] = k
	}
	return lanes
}

// lanePointers returns a function that gives one lane of the varying p, or of an active lane if that one is off.
func lanePointers(b *ir.Builder, p, m *ir.Value) func(lane int) *ir.Value {
	if p = p.Resolve(); p.Op == ir.Index && !p.Args[1].Type.Varying() {
		inner := lanePointers(b, p.Args[0], m)
		return func(lane int) *ir.Value { return b.Index(inner(lane), p.Args[1], p.Int) }
	}
	x, complete := p, func(x *ir.Value) *ir.Value { return x }
	if p.Op == ir.Index && !p.Args[0].Type.Varying() {
		x, complete = p.Args[1].Resolve(), func(i *ir.Value) *ir.Value { return b.Index(p.Args[0], i, p.Int) }
		if m.IsTrue() && x.Op == ir.Add && x.Flags&ir.NoWrap != 0 && scalarOf(b.Func(), x.Args[1]) != nil {
			// Add the uniform part afterwards, so that a loop can keep the lanes of the rest in registers.
			base := b.Index(p.Args[0], scalarOf(b.Func(), x.Args[1]), p.Int)
			x, complete = x.Args[0], func(i *ir.Value) *ir.Value { return b.Index(base, i, p.Int) }
		}
	}
	if !m.IsTrue() {
		active := b.Op(ir.Extract, x, b.Convert(ir.Narrow, b.Op(ir.Ctz, b.Op(ir.Bits, m)), ir.I32))
		x = b.Op(ir.Select, m, x, b.Spread(active, x.Type.Lanes))
	}
	lanes := spill(b, x)
	return func(lane int) *ir.Value {
		return complete(b.Load(x.Type.Scalar(), b.Offset(lanes, int64(lane)*x.Type.Elem.Size())))
	}
}

// maxWalk is the most operations in a loop that is unrolled for the sake of its gathers.
const maxWalk = 80

// unrollWalks unrolls a loop in which each lane walks along a row of its own, so that the
// gathers of neighbouring iterations can be done together.
//
//	for k { x = gather p[row + k] }   =>   for k += 4 { x0 = gather p[row + k]; x1 = gather p[row + k + 1]; ... }
func unrollWalks(c *context, f *ir.Func) (changed bool) {
	memory := c.memory(f)
	f.Body.RewriteAll(func(b *ir.Builder, v *ir.Value) {
		if v.Op != ir.Loop || v.Aux != nil || !walksRows(v, memory) {
			b.Keep(v)
			return
		}
		v.ReplaceResults(replaceLoop(b, v, func(b *ir.Builder, u copier) []*ir.Value { return c.unrollBy(b, u, blockFields) }))
		changed = true
	})
	return changed
}

func walksRows(loop *ir.Value, memory *analysis.Memory) (walks bool) {
	counted, ok := analysis.CountedLoop(loop)
	if !ok || counted.Step != 1 || len(loop.Body().Values) > maxWalk || analysis.Contents(loop)&ir.Writes != 0 {
		return false
	}
	for _, v := range loop.Body().Values {
		if v.Op.Has(ir.Holder) {
			return false
		}
		if v.Op == ir.Gather && !v.Mask().Inside(loop) {
			a, size := memory.Address(v), v.Type.Elem.Size()
			stride, regular := gangStride(a)
			moves := func(t analysis.Term) bool { return t.Value != counted.Param && t.Value.Inside(loop) }
			walks = walks || a.Scale(counted.Param) == size && size <= 4 && !slices.ContainsFunc(a.Terms, moves) && (!regular || stride > maxSpread*size)
		}
	}
	return walks
}
