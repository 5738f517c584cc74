package passes

import (
	"math"
	"math/bits"
	"slices"

	"github.com/goispc/goispc/codegen/ir"
)

// fold returns the constant that v computes from constants, or nil.
func fold(f *ir.Func, v *ir.Value) *ir.Value {
	operands := v.Args
	if v.Op.IsDivision() {
		operands = operands[:2]
	}
	if len(operands) == 0 || slices.ContainsFunc(operands, func(a *ir.Value) bool { return a.Op != ir.Const }) {
		return nil
	}
	if v.Op.Has(ir.CrossLane) {
		return foldAcross(f, v)
	}
	if !v.Op.Has(ir.Lanewise) || v.Op.Has(ir.Reads|ir.Writes) || v.Op == ir.Bitcast && v.Type.Lanes != v.Args[0].Type.Lanes {
		return nil
	}
	folded := true
	lane := func(k int) int64 {
		var x [3]int64
		for i, a := range operands {
			x[i] = a.Lane(k)
		}
		n, ok := evaluate(v.Op, v.Args[0].Type.Elem, v.Type.Elem, x)
		folded = folded && ok
		return n
	}
	var c *ir.Value
	if slices.ContainsFunc(operands, func(a *ir.Value) bool { return a.Aux != nil }) {
		c = f.ConstLanes(v.Type, lane)
	} else {
		c = f.Const(v.Type, lane(0))
	}
	if !folded {
		return nil
	}
	return c
}

func foldAcross(f *ir.Func, v *ir.Value) *ir.Value {
	x, n := v.Args[0], v.Args[0].Type.Lanes
	at := func(k int64) int { return int(uint32(k) % uint32(n)) }
	combined := func(op ir.Op) *ir.Value {
		total := x.Lane(0)
		for k := 1; k < n; k++ {
			total, _ = evaluate(op, x.Type.Elem, x.Type.Elem, [3]int64{total, x.Lane(k)})
		}
		return f.Const(v.Type, total)
	}
	switch {
	case v.Op == ir.Any:
		return combined(ir.Or)
	case v.Op == ir.All:
		return combined(ir.And)
	case v.Op.IsReduction() && x.Type.Elem.IsInt():
		return combined(v.Op.Combines())
	case v.Op == ir.Bits:
		var set int64
		for k := range n {
			set |= x.Lane(k) & 1 << k
		}
		return f.Const(v.Type, set)
	case v.Op == ir.Extract:
		return f.Const(v.Type, x.Lane(at(v.Args[1].Int)))
	case v.Op == ir.Insert:
		return f.ConstLanes(v.Type, func(k int) int64 { return choose(k == at(v.Args[1].Int), v.Args[2].Int, x.Lane(k)) })
	case v.Op == ir.Permute:
		return f.ConstLanes(v.Type, func(k int) int64 { return x.Lane(at(v.Args[1].Lane(k))) })
	case v.Op == ir.Shuffle:
		return f.ConstLanes(v.Type, func(k int) int64 {
			pick := max(0, int(v.Aux.(ir.Lanes)[k]))
			return v.Args[pick/n].Lane(pick % n)
		})
	}
	return nil
}

func choose[T int | int64 | ir.Op | string | *ir.Value](c bool, then, otherwise T) T {
	if c {
		return then
	}
	return otherwise
}

func truth(c bool) (int64, bool) { return choose[int64](c, -1, 0), true }

// evaluate computes one lane of an operation whose first argument is an in, and whose result an out.
func evaluate(op ir.Op, in, out ir.Elem, x [3]int64) (int64, bool) {
	switch {
	case op == ir.Select:
		return choose(x[0] != 0, x[1], x[2]), true
	case op == ir.Splat, op == ir.Bitcast, op == ir.Narrow, op == ir.SExt:
		return x[0], true
	case in == ir.F16, out == ir.F16:
		return 0, false // rounding through float32 would round twice
	case in.IsFloat():
		return evaluateFloat(op, in, out, x)
	case out == ir.F32 && op == ir.IntToFloat:
		return out.FloatBits(float64(float32(x[0]))), true
	case out == ir.F32:
		return out.FloatBits(float64(float32(in.Unsigned(x[0])))), true
	case op == ir.IntToFloat:
		return out.FloatBits(float64(x[0])), true
	case op == ir.UIntToFloat:
		return out.FloatBits(float64(in.Unsigned(x[0]))), true
	}
	if n, ok := evaluateBits(op, in, x[0], x[1]); ok {
		return n, true
	}
	return evaluateInt(op, in, x[0], x[1])
}

func evaluateInt(op ir.Op, e ir.Elem, x, y int64) (int64, bool) {
	ux, uy := e.Unsigned(x), e.Unsigned(y)
	if op.IsDivision() && y == 0 {
		return 0, false
	}
	switch op {
	case ir.Add:
		return x + y, true
	case ir.Sub:
		return x - y, true
	case ir.Mul:
		return x * y, true
	case ir.Neg:
		return -x, true
	case ir.Abs:
		return max(x, -x), true
	case ir.Min:
		return min(x, y), true
	case ir.Max:
		return max(x, y), true
	case ir.UMin:
		return choose(ux < uy, x, y), true
	case ir.UMax:
		return choose(ux > uy, x, y), true
	case ir.Div:
		return x / y, true
	case ir.Rem:
		return x % y, true
	case ir.UDiv:
		return int64(ux / uy), true
	case ir.URem:
		return int64(ux % uy), true
	case ir.Eq:
		return truth(x == y)
	case ir.Ne:
		return truth(x != y)
	case ir.Lt:
		return truth(x < y)
	case ir.Le:
		return truth(x <= y)
	case ir.ULt:
		return truth(ux < uy)
	case ir.ULe:
		return truth(ux <= uy)
	}
	return 0, false
}

func evaluateBits(op ir.Op, e ir.Elem, x, y int64) (int64, bool) {
	ux, shift := e.Unsigned(x), uint64(y)
	defined := shift < uint64(e.Bits())
	switch op {
	case ir.And:
		return x & y, true
	case ir.Or:
		return x | y, true
	case ir.Xor:
		return x ^ y, true
	case ir.Not:
		return ^x, true
	case ir.ZExt:
		return int64(ux), true
	case ir.Shl:
		return x << shift, defined
	case ir.Shr:
		return x >> shift, defined
	case ir.UShr:
		return int64(ux >> shift), defined
	case ir.PopCount:
		return int64(bits.OnesCount64(ux)), true
	case ir.Clz:
		return int64(e.Bits() - bits.Len64(ux)), true
	case ir.Ctz:
		return int64(min(bits.TrailingZeros64(ux), e.Bits())), true
	}
	return 0, false
}

// evaluateFloat works in float64, which rounds the basic operations on float32 rightly.
// It leaves NaNs, whose bits are the processor's business, to run time.
func evaluateFloat(op ir.Op, in, out ir.Elem, operands [3]int64) (int64, bool) {
	x, y := in.Float(operands[0]), in.Float(operands[1])
	rounded := func(r float64) (int64, bool) { return out.FloatBits(r), !math.IsNaN(r) }
	switch op {
	case ir.Add:
		return rounded(x + y)
	case ir.Sub:
		return rounded(x - y)
	case ir.Mul:
		return rounded(x * y)
	case ir.FDiv:
		return rounded(x / y)
	case ir.Neg:
		return rounded(-x)
	case ir.Abs:
		return rounded(math.Abs(x))
	case ir.Sqrt:
		return rounded(math.Sqrt(x))
	case ir.FloatCast:
		return rounded(x)
	case ir.Min:
		return choose(x < y, operands[0], operands[1]), true
	case ir.Max:
		return choose(x > y, operands[0], operands[1]), true
	case ir.FloatToInt:
		return int64(x), math.Abs(x) < math.Ldexp(1, out.Bits()-1)
	case ir.Eq:
		return truth(x == y)
	case ir.Ne:
		return truth(x != y)
	case ir.Lt:
		return truth(x < y)
	case ir.Le:
		return truth(x <= y)
	}
	return 0, false
}
