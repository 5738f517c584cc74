package bounds

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// maxAlloca is the most that one alloca takes. More could step over the guard of a stack.
const maxAlloca = 4 << 20

// check puts a test before each access of f that is not plainly safe, and before whatever
// else can trap. It returns the access of each test that a loop's counters might decide.
func (m *module) check(f *ir.Func, accesses []*access) map[*ir.Value]*access {
	ranges, of, tests := analysis.Ranges{}, map[*ir.Value][]*access{}, map[*ir.Value]*access{}
	for _, a := range group(slices.DeleteFunc(accesses, func(a *access) bool { return a.plainlySafe(ranges) })) {
		of[a.op] = append(of[a.op], a)
	}
	f.Body.RewriteAll(func(b *ir.Builder, v *ir.Value) {
		for _, a := range of[v] {
			if a.width == 0 {
				m.checkBlock(b, a)
			} else {
				tests[m.checkLanes(b, a)] = a
			}
		}
		if v.Op.IsDivision() {
			m.checkDivision(b, v, ranges)
		} else if v.Op == ir.Alloca {
			failIf(b, b.Op(ir.ULt, b.I64(maxAlloca), v.Args[0]), func(b *ir.Builder) { m.fail(b, "alloca of more than 4 MiB") })
		}
		b.Keep(v)
	})
	return tests
}

// modest bounds the constants of an address, so that its sums cannot overflow.
const modest = 1 << 26

func (a *access) isModest() bool {
	lo, hi := a.span()
	ok := -modest*modest < lo && hi < modest*modest && len(a.Terms) < 16
	for _, t := range a.Terms {
		ok = ok && -modest < t.Scale && t.Scale < modest
	}
	return ok
}

// plainlySafe reports whether the ranges of its indices keep a within an object of constant size.
func (a *access) plainlySafe(ranges analysis.Ranges) bool {
	size, known := a.object.size.Constant()
	if !known || a.Base != a.object.start || a.width == 0 || !a.isModest() {
		return false
	}
	lo, hi := a.span()
	for _, t := range a.Terms {
		r := ranges.Of(t.Value)
		if !r.In(analysis.Signed(32)) {
			return false
		}
		lo, hi = lo+min(r.Lo*t.Scale, r.Hi*t.Scale), hi+max(r.Lo*t.Scale, r.Hi*t.Scale)
	}
	return lo >= 0 && hi <= size
}

// together applies op to two values, of which either may vary.
func together(b *ir.Builder, op ir.Op, x, y *ir.Value) *ir.Value {
	lanes := max(x.Type.Lanes, y.Type.Lanes)
	return b.Op(op, b.Spread(x, lanes), b.Spread(y, lanes))
}

// offsetOf returns how far the base of a, moved by the terms and by a constant, is from the start of its object.
func offsetOf(b *ir.Builder, a *access, terms []analysis.Term, constant int64) *ir.Value {
	sum := b.I64(constant)
	if a.Base != a.object.start {
		number := func(p *ir.Value) *ir.Value { return b.Convert(ir.Bitcast, p, ir.I64) }
		sum = together(b, ir.Add, sum, together(b, ir.Sub, number(a.Base), number(a.object.start)))
	}
	for _, t := range terms {
		sum = together(b, ir.Add, sum, b.OpConst(ir.Mul, b.Convert(ir.SExt, t.Value, ir.I64), t.Scale))
	}
	return sum
}

// outside returns whether width bytes at offset leave an object of the given size.
func outside(b *ir.Builder, offset, width, size *ir.Value) *ir.Value {
	places := b.OpConst(ir.Max, b.OpConst(ir.Add, together(b, ir.Sub, size, width), 1), 0)
	return together(b, ir.ULe, places, offset)
}

// checkLanes tests an access of constant width in each active lane.
func (m *module) checkLanes(b *ir.Builder, a *access) *ir.Value {
	var uniform, varying []analysis.Term
	for _, t := range a.Terms {
		if !t.Value.Type.Varying() {
			uniform = append(uniform, t)
		}
	}
	if varying = varyingTerms(a.Address); a.Lanes != nil {
		varying = append(varying, analysis.Term{Value: laneOffsets(b.Func(), a.Address), Scale: 1})
	}
	terms, size := slices.Concat(uniform, varying), a.object.size
	oneIndex := len(varying) == 1 && varying[0].Value.Type.Elem <= ir.I32 && varying[0].Scale > 0 && a.isModest() && !a.Base.Type.Varying()
	var wrong *ir.Value
	if oneIndex {
		wrong = indexOutside(b, a, offsetOf(b, a, uniform, a.Offset), varying[0])
	} else {
		wrong = outside(b, offsetOf(b, a, terms, a.Offset), b.I64(a.width), size)
	}
	if a.op.Op.Has(ir.Masked) {
		wrong = together(b, ir.And, a.op.Mask(), wrong)
	}
	return failIf(b, wrong, func(b *ir.Builder) {
		if oneIndex {
			terms[len(uniform)].Value = least(b, varying[0].Value, wrong)
		}
		offsets := offsetOf(b, a, terms, a.Offset)
		offset := least(b, offsets, wrong)
		if size.Type.Varying() {
			size = least(b, size, b.Op(ir.And, wrong, together(b, ir.Eq, offsets, offset)))
		}
		if a.lowest != a.highest {
			failIf(b, outside(b, offset, b.I64(a.lowest.width), size), func(b *ir.Builder) { m.failAccess(b, a.lowest, offset, size) })
			offset = b.OpConst(ir.Add, offset, a.highest.Offset-a.Offset)
		}
		m.failAccess(b, a.highest, offset, size)
	})
}

// least returns the least of x in the lanes of a mask. Extracting the first lane instead would
// go through the stack, and so give every call an aligned frame to set up.
func least(b *ir.Builder, x, mask *ir.Value) *ir.Value {
	if !x.Type.Varying() {
		return x
	}
	return b.Op(ir.ReduceMin, b.Op(ir.Select, mask, x, b.Func().Const(x.Type, analysis.Signed(x.Type.Elem.Bits()).Hi)))
}

// indexOutside is outside for a uniform offset and one varying index. It turns the object's
// limits into limits of the index, so that the lanes need one comparison of 32 bits.
func indexOutside(b *ir.Builder, a *access, offset *ir.Value, index analysis.Term) *ir.Value {
	clamp := func(v *ir.Value, lo, hi int64) *ir.Value { return b.OpConst(ir.Min, b.OpConst(ir.Max, v, lo), hi) }
	const far = 1 << 61 // beyond the reach of any index, and of any object
	offset = clamp(offset, -far, far)
	room := b.Op(ir.Sub, b.OpConst(ir.Sub, a.object.size, a.width), offset)
	first := b.OpConst(ir.Max, b.Op(ir.Neg, floorDiv(b, offset, index.Scale)), math.MinInt32)
	last := b.OpConst(ir.Min, floorDiv(b, room, index.Scale), math.MaxInt32)
	count := clamp(b.OpConst(ir.Add, b.Op(ir.Sub, last, first), 1), 0, math.MaxUint32)
	moved := together(b, ir.Sub, b.Convert(ir.SExt, index.Value, ir.I32), b.Convert(ir.Narrow, first, ir.I32))
	return together(b, ir.ULe, b.Convert(ir.Narrow, count, ir.I32), moved)
}

func floorDiv(b *ir.Builder, x *ir.Value, d int64) *ir.Value {
	if d&(d-1) == 0 {
		return b.OpConst(ir.Shr, x, int64(bits.TrailingZeros64(uint64(d))))
	}
	sign := b.OpConst(ir.Shr, x, 63) // for a negative x, the result is ^(^x / d)
	return b.Op(ir.Xor, b.Op(ir.UDiv, b.Op(ir.Xor, x, sign), b.I64(d), b.Func().True(0)), sign)
}

// checkBlock tests an access to a run of bytes whose length is not constant.
func (m *module) checkBlock(b *ir.Builder, a *access) {
	v := a.op
	offset, size := offsetOf(b, a, a.Terms, a.Offset), a.object.size
	test := func(b *ir.Builder, length *ir.Value) {
		wrong := b.Op(ir.Or, b.Op(ir.ULt, size, offset), b.Op(ir.ULt, b.Op(ir.Sub, size, offset), length))
		failIf(b, b.Op(ir.And, wrong, b.OpConst(ir.Ne, length, 0)), func(b *ir.Builder) { m.failAccess(b, a, offset, size) })
	}
	if !v.Op.Has(ir.Masked) {
		test(b, b.Convert(ir.SExt, v.Args[len(v.Args)-1], ir.I64))
		return
	}
	// The lanes of a packed access are counted only near the object's end.
	failIf(b, outside(b, offset, b.I64(v.Accessed().Size()), size), func(b *ir.Builder) {
		test(b, b.OpConst(ir.Mul, b.Op(ir.PopCount, b.Op(ir.Bits, v.Mask())), v.Accessed().Elem.Size()))
	})
}

func (m *module) failAccess(b *ir.Builder, a *access, offset, size *ir.Value) {
	message := "index out of range "
	if a.object.Name != "" {
		message = "index out of range: " + a.object.Name
	}
	b.Pos = a.op.Pos
	m.fail(b, message, offset, size, b.I64(cmp.Or(a.object.Unit, a.width, 1)))
}

// checkDivision tests for the two cases in which x86 traps.
func (m *module) checkDivision(b *ir.Builder, v *ir.Value, ranges analysis.Ranges) {
	x, y, r := v.Args[0], v.Args[1], ranges.Of(v.Args[1])
	test := func(wrong *ir.Value, message string) {
		failIf(b, together(b, ir.And, v.Mask(), wrong), func(b *ir.Builder) { m.fail(b, message) })
	}
	if r.Lo <= 0 && 0 <= r.Hi {
		test(b.OpConst(ir.Eq, y, 0), "integer divide by zero")
	}
	lowest := analysis.Signed(v.Type.Elem.Bits()).Lo
	if (v.Op == ir.Div || v.Op == ir.Rem) && r.Lo <= -1 && -1 <= r.Hi && ranges.Of(x).Lo == lowest {
		test(b.Op(ir.And, b.OpConst(ir.Eq, x, lowest), b.OpConst(ir.Eq, y, -1)), "integer overflow in a division")
	}
}
