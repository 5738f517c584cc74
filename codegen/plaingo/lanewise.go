package plaingo

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/goispc/goispc/codegen/ir"
)

// formulas holds the Go for each operation on one lane. $N is argument N, #N its bits as an
// unsigned integer, %T and %U the result's type and its unsigned form, %W its width, and
// @ the prefix of the support package. Converting a float keeps Go from fusing operations.
var formulas = map[ir.Op]string{
	ir.Add: "%T($0 + $1)", ir.Sub: "%T($0 - $1)", ir.Mul: "%T($0 * $1)", ir.Neg: "-$0", ir.Abs: "@Pick($0 < 0, -$0, $0)",
	ir.Min: "@Pick($0 < $1, $0, $1)", ir.Max: "@Pick($0 > $1, $0, $1)",
	ir.UMin: "@Pick(#0 < #1, $0, $1)", ir.UMax: "@Pick(#0 > #1, $0, $1)",
	ir.Div: "$0 / @Pick($2, $1, 1)", ir.UDiv: "%T(#0 / @Pick($2, #1, 1))",
	ir.Rem: "$0 % @Pick($2, $1, 1)", ir.URem: "%T(#0 % @Pick($2, #1, 1))",
	ir.AddSat: "@AddSat($0, $1)", ir.UAddSat: "%T(@Pick(#0+#1 < #0, ^%U(0), #0+#1))",
	ir.SubSat: "@SubSat($0, $1)", ir.USubSat: "@Pick(#0 < #1, 0, $0-$1)",
	ir.Shl: "$0 << (#1 % %W)", ir.Shr: "$0 >> (#1 % %W)", ir.UShr: "%T(#0 >> (#1 % %W))",
	ir.PopCount: "%T(@Ones(uint64(#0)))", ir.Clz: "%T(%W - @Length(uint64(#0)))", ir.Ctz: "%T(@Ones(uint64(^#0 & (#0 - 1))))",
	ir.And: "$0 & $1", ir.Or: "$0 | $1", ir.Xor: "$0 ^ $1", ir.Not: "^$0",

	ir.FDiv: "%T($0 / $1)", ir.FMA: "%T(%T($0*$1) + $2)", ir.Sqrt: "@Sqrt($0)",
	ir.Floor: "@Floor($0)", ir.Ceil: "-@Floor(-$0)", ir.Trunc: "@Trunc($0)", ir.RoundEven: "@RoundEven($0)",
	ir.RcpEstimate: "%T(1 / $0)", ir.RsqrtEstimate: "%T(1 / @Sqrt($0))",

	ir.Eq: "$0 == $1", ir.Ne: "$0 != $1", ir.Lt: "$0 < $1", ir.Le: "$0 <= $1", ir.ULt: "#0 < #1", ir.ULe: "#0 <= #1",

	ir.Narrow: "%T($0)", ir.SExt: "%T($0)", ir.ZExt: "%T(#0)",
	ir.FloatToInt: "%T($0)", ir.FloatToUInt: "%T(%U($0))", ir.IntToFloat: "%T($0)", ir.UIntToFloat: "%T(#0)", ir.FloatCast: "%T($0)",
	ir.Select: "@Pick($0, $1, $2)",
}

// Where the first argument is a bool or a float, these take the place of the formulas above.
var (
	boolFormulas = map[ir.Op]string{
		ir.And: "$0 && $1", ir.Or: "$0 || $1", ir.Xor: "$0 != $1", ir.Not: "!$0", ir.SExt: "-%T(#0)",
	}
	floatFormulas = map[ir.Op]string{ir.Abs: "@Abs($0)"}
)

// lanewise returns lane k of v.
func (f *function) lanewise(v *ir.Value, k int) lane {
	args := make([]lane, len(v.Args))
	for i, a := range v.Args {
		args[i] = f.lane(a, k)
	}
	switch v.Op {
	case ir.Splat, ir.Opaque:
		return args[0]
	case ir.IsConstant:
		return lane{elem: ir.Bool}
	case ir.Index:
		if i := args[1]; i.isConstant() {
			return f.apply(ir.Add, ir.Ptr, args[0], lane{elem: ir.I64, bits: i.bits * v.Int})
		}
		return f.define(ir.Ptr, "%s + int64(%s)*%d", f.read(args[0]), f.read(args[1]), v.Int)
	}
	return f.apply(v.Op, v.Type.Elem, args...)
}

// apply emits op on one lane of each argument, with a result of type e.
func (f *function) apply(op ir.Op, e ir.Elem, args ...lane) lane {
	if op == ir.Select && args[0].isConstant() {
		return args[2+args[0].bits]
	}
	if (op == ir.And || op == ir.Or) && args[0] == args[1] {
		return args[0]
	}
	if op != ir.Select && (e == ir.F16 || args[0].elem == ir.F16) {
		return f.applyToHalves(op, e, args)
	}
	formula, ok := "", false
	if args[0].elem == ir.Bool {
		formula, ok = boolFormulas[op]
	} else if args[0].elem.IsFloat() {
		formula, ok = floatFormulas[op]
	}
	if !ok {
		if formula, ok = formulas[op]; !ok {
			panic("plaingo: no code for " + op.String())
		}
	}
	if op != ir.Select && args[0].isConstant() && (len(args) == 1 || args[1].isConstant() || op == ir.UAddSat) {
		args[0] = f.variable(args[0])
	}
	return f.define(e, "%s", f.expand(formula, e, args))
}

func (f *function) expand(formula string, e ir.Elem, args []lane) string {
	width := strconv.Itoa(e.Bits())
	pairs := []string{"%T", goTypes[e], "%U", "uint" + width, "%W", width, "@", f.Support}
	for i, a := range args {
		if mark := fmt.Sprint("$", i); strings.Contains(formula, mark) {
			pairs = append(pairs, mark, f.read(a))
		}
		if mark := fmt.Sprint("#", i); strings.Contains(formula, mark) {
			pairs = append(pairs, mark, f.unsigned(a))
		}
	}
	return strings.NewReplacer(pairs...).Replace(formula)
}

// applyToHalves computes in double precision, from which rounding once more changes nothing.
func (f *function) applyToHalves(op ir.Op, e ir.Elem, args []lane) lane {
	wide := slices.Clone(args)
	for i, a := range args {
		if a.elem == ir.F16 {
			wide[i] = f.define(ir.F64, "%sFromHalf(%s)", f.Support, f.read(a))
		}
	}
	if e != ir.F16 {
		return f.apply(op, e, wide...)
	}
	return f.define(e, "%sToHalf(%s)", f.Support, f.read(f.apply(op, ir.F64, wide...)))
}

// bitcast joins or splits lanes, of which the first holds the lowest bits.
func (f *function) bitcast(v *ir.Value) {
	from, e := f.lanes(v.Args[0]), v.Type.Elem
	in, out := from[0].elem.Bits(), e.Bits()
	f.each(v, func(k int) lane {
		if goTypes[from[0].elem] == goTypes[e] {
			return lane{e, from[k].name, from[k].bits}
		}
		var parts []string
		for bit := k * out; bit < (k+1)*out; bit += in {
			part := f.unsigned(f.variable(from[bit/in]))
			if in != out {
				part = fmt.Sprintf("uint%d(%s>>%d)<<%d", out, part, bit%in, bit-k*out)
			}
			parts = append(parts, part)
		}
		convert := goTypes[e]
		if e == ir.F32 || e == ir.F64 {
			convert = fmt.Sprint(f.Support, "Float", out)
		}
		return f.define(e, "%s(%s)", convert, strings.Join(parts, " | "))
	})
}
