package emit_test

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/goispc/goispc/codegen/ir"
)

// A lane is the bits of one element, as a constant of the IR holds them.
type lane struct {
	bits      int64
	undefined bool
}

var undefined = lane{undefined: true}

func truth(b bool) lane {
	if b {
		return lane{bits: -1}
	}
	return lane{}
}

// evaluate is the reference for a lanewise operation from lanes of one element type to another.
func evaluate(op ir.Op, from, to ir.Elem, x, y, z int64) lane {
	switch {
	case op.IsConversion():
		return convert(op, from, to, x)
	case from.IsFloat():
		return evaluateFloat(op, from, x, y, z)
	}
	l := evaluateInteger(op, from, x, y)
	l.bits = to.Wrap(l.bits)
	return l
}

func evaluateInteger(op ir.Op, e ir.Elem, x, y int64) lane {
	ux, uy, width := e.Unsigned(x), e.Unsigned(y), e.Bits()
	least := e.Wrap(1 << (width - 1))
	if op.IsDivision() && (y == 0 || x == least && y == -1) || ir.Shl <= op && op <= ir.UShr && uy >= uint64(width) {
		return undefined
	}
	saturate := func(n *big.Int) int64 {
		if !n.IsInt64() {
			return least ^ int64(-max(n.Sign(), 0))
		}
		return min(max(n.Int64(), least), ^least)
	}
	return lane{bits: map[ir.Op]func() int64{
		ir.Add: func() int64 { return x + y }, ir.Sub: func() int64 { return x - y },
		ir.Mul: func() int64 { return x * y }, ir.Neg: func() int64 { return -x },
		ir.Abs: func() int64 { return max(x, -x) }, ir.Not: func() int64 { return ^x },
		ir.Min: func() int64 { return min(x, y) }, ir.UMin: func() int64 { return int64(min(ux, uy)) },
		ir.Max: func() int64 { return max(x, y) }, ir.UMax: func() int64 { return int64(max(ux, uy)) },
		ir.Div: func() int64 { return x / y }, ir.UDiv: func() int64 { return int64(ux / uy) },
		ir.Rem: func() int64 { return x % y }, ir.URem: func() int64 { return int64(ux % uy) },
		ir.AddSat:  func() int64 { return saturate(new(big.Int).Add(big.NewInt(x), big.NewInt(y))) },
		ir.SubSat:  func() int64 { return saturate(new(big.Int).Sub(big.NewInt(x), big.NewInt(y))) },
		ir.UAddSat: func() int64 { return int64(ux + min(uy, e.Unsigned(^x))) },
		ir.USubSat: func() int64 { return int64(ux - min(ux, uy)) },
		ir.Shl:     func() int64 { return x << y }, ir.Shr: func() int64 { return x >> y },
		ir.UShr: func() int64 { return int64(ux >> y) }, ir.PopCount: func() int64 { return int64(bits.OnesCount64(ux)) },
		ir.Clz: func() int64 { return int64(width - bits.Len64(ux)) },
		ir.Ctz: func() int64 { return int64(min(bits.TrailingZeros64(ux), width)) },
		ir.And: func() int64 { return x & y }, ir.Or: func() int64 { return x | y }, ir.Xor: func() int64 { return x ^ y },
		ir.Eq: func() int64 { return truth(x == y).bits }, ir.Ne: func() int64 { return truth(x != y).bits },
		ir.Lt: func() int64 { return truth(x < y).bits }, ir.ULt: func() int64 { return truth(ux < uy).bits },
		ir.Le: func() int64 { return truth(x <= y).bits }, ir.ULe: func() int64 { return truth(ux <= uy).bits },
	}[op]()}
}

func evaluateFloat(op ir.Op, e ir.Elem, xBits, yBits, zBits int64) lane {
	x, y, z := e.Float(xBits), e.Float(yBits), e.Float(zBits)
	switch {
	case op.IsCompare():
		return truth(map[ir.Op]bool{ir.Eq: x == y, ir.Ne: x != y, ir.Lt: x < y, ir.Le: x <= y}[op])
	case op == ir.Min && x < y, op == ir.Max && x > y:
		return lane{bits: xBits}
	case op == ir.Min, op == ir.Max:
		return lane{bits: yBits}
	case op == ir.FMA && e.Float(round(e, x*y)) != x*y, op == ir.FMA && math.FMA(x, y, -(x*y)) != 0:
		return undefined // whether the product is rounded depends on the target
	}
	return lane{bits: round(e, map[ir.Op]float64{
		ir.Add: x + y, ir.Sub: x - y, ir.Mul: x * y, ir.FDiv: x / y, ir.Neg: -x, ir.Abs: math.Abs(x), ir.FMA: math.FMA(x, y, z),
		ir.Sqrt: math.Sqrt(x), ir.Floor: math.Floor(x), ir.Ceil: math.Ceil(x), ir.Trunc: math.Trunc(x), ir.RoundEven: math.RoundToEven(x),
	}[op])}
}

// round rounds x to a float type, once.
func round(e ir.Elem, x float64) int64 {
	if e == ir.F16 && x != 0 && !math.IsInf(x, 0) && !math.IsNaN(x) {
		step := math.Ldexp(1, max(math.Ilogb(x)-10, -24))
		x = math.RoundToEven(x/step) * step
	}
	return e.FloatBits(x)
}

func convert(op ir.Op, from, to ir.Elem, x int64) lane {
	exact := new(big.Float)
	switch op {
	case ir.Narrow, ir.SExt, ir.Bitcast:
		return lane{bits: to.Wrap(x)}
	case ir.ZExt:
		return lane{bits: int64(from.Unsigned(x))}
	case ir.FloatCast:
		return lane{bits: round(to, from.Float(x))}
	case ir.IntToFloat:
		exact.SetInt64(x)
	case ir.UIntToFloat:
		exact.SetUint64(from.Unsigned(x))
	default:
		f, limit := math.Trunc(from.Float(x)), math.Ldexp(1, to.Bits())
		if op == ir.FloatToInt && -limit/2 <= f && f < limit/2 {
			return lane{bits: int64(f)}
		}
		if op == ir.FloatToUInt && 0 <= f && f < limit {
			return lane{bits: to.Wrap(int64(uint64(f)))}
		}
		return undefined
	}
	if single, _ := exact.Float32(); to == ir.F32 {
		return lane{bits: round(to, float64(single))}
	}
	double, _ := exact.Float64()
	return lane{bits: round(to, double)}
}
