package ll

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/llir/llvm/ir/constant"
)

// A literal is a constant that is already spelled. llir's own lose the low bits
// of floats and the payloads of NaNs.
type literal struct {
	typ  Type
	text string
}

func (l literal) Type() Type     { return l.typ }
func (l literal) Ident() string  { return l.text }
func (l literal) String() string { return l.typ.String() + " " + l.text }
func (literal) IsConstant()      {}

// Zero returns the constant of any type that has no bit set.
func Zero(t Type) constant.Constant { return literal{t, zero} }

const zero = "zeroinitializer"

// IsZero reports whether x is what Zero returns.
func IsZero(x Value) bool { return IsConstant(x) && x.Ident() == zero }

// Undef returns the constant for lanes that nothing looks at.
func Undef(t Type) Value { return literal{t, "undef"} }

// Address returns the address of a function or a global, as a pointer of type t.
func Address(t Type, symbol Value) constant.Constant { return literal{t, symbol.Ident()} }

// IsConstant reports whether x is a constant.
func IsConstant(x Value) bool {
	_, ok := x.(constant.Constant)
	return ok
}

// Const returns the constant with the given bits in every lane.
func Const(t Type, bits int64) Value { return ConstLanes(t, func(int) int64 { return bits }) }

// Int32 returns an i32 constant.
func Int32(n int) Value { return Const(I32, int64(n)) }

// Int64 returns an i64 constant.
func Int64(n int64) Value { return Const(I64, n) }

// Float returns the float or double constant with x in every lane.
func Float(t Type, x float64) Value {
	if ElemBits(t) == 32 {
		return Const(t, int64(math.Float32bits(float32(x))))
	}
	return Const(t, int64(math.Float64bits(x)))
}

// Iota returns the vector whose lanes count from 0.
func Iota(t Type) Value { return ConstLanes(t, func(k int) int64 { return int64(k) }) }

// ConstLanes returns the constant whose lane k has the bits lane(k).
func ConstLanes(t Type, lane func(k int) int64) Value {
	elem := Elem(t)
	return spellLanes(t, func(k int) string { return spell(elem, lane(k)) })
}

func spellLanes(t Type, lane func(k int) string) Value {
	if Lanes(t) == 0 {
		return literal{t, lane(0)}
	}
	var text strings.Builder
	elem, opener := Elem(t).String()+" ", "<"
	for k := range Lanes(t) {
		text.WriteString(opener + elem + lane(k))
		opener = ", "
	}
	return literal{t, text.String() + ">"}
}

func spell(t Type, bits int64) string {
	width := ElemBits(t)
	switch {
	case IsPointer(t) && bits == 0:
		return "null"
	case IsPointer(t):
		return fmt.Sprintf("inttoptr (i64 %d to %s)", bits, t)
	case width == 1:
		return strconv.FormatBool(bits&1 != 0)
	case !IsFloat(t):
		spare := max(64-width, 0)
		return strconv.FormatInt(bits<<spare>>spare, 10)
	case width == 16:
		return fmt.Sprintf("0xH%04X", uint16(bits))
	case width == 32:
		return fmt.Sprintf("0x%016X", asDouble(uint32(bits)))
	}
	return fmt.Sprintf("0x%016X", uint64(bits))
}

// asDouble returns the double by which LLVM's text names a float. A signalling NaN stays one.
func asDouble(bits uint32) uint64 {
	x := float64(math.Float32frombits(bits))
	if math.IsNaN(x) {
		return uint64(bits>>31)<<63 | 0x7ff<<52 | uint64(bits&(1<<23-1))<<29
	}
	return math.Float64bits(x)
}

// An Attribute is any attribute of a function, a parameter or a result, as LLVM spells it.
type Attribute string

// Setting returns the attribute "key"="value".
func Setting(key, value string) Attribute { return Attribute(fmt.Sprintf("%q=%q", key, value)) }

func (a Attribute) String() string { return string(a) }

// IsFuncAttribute lets llir attach a to a function.
func (Attribute) IsFuncAttribute() {}

// IsParamAttribute lets llir attach a to a parameter.
func (Attribute) IsParamAttribute() {}

// IsReturnAttribute lets llir attach a to a result.
func (Attribute) IsReturnAttribute() {}
