package plaingo

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/goispc/goispc/codegen/ir"
)

// A lane is one scalar of a value: a variable or an address, or else a constant.
type lane struct {
	elem ir.Elem
	name string
	bits int64
}

func (l lane) isConstant() bool { return l.name == "" }

// A line is a statement, and the variable that it declares, if any.
type line struct{ text, declares string }

// A function is the state of emitting one function.
type function struct {
	*module
	values map[*ir.Value][]lane
	lines  []line
	used   map[string]bool // Go refuses a variable that nothing reads
	count  int
}

func (m *module) function(source *ir.Func) {
	f := &function{module: m, values: map[*ir.Value][]lane{}, used: map[string]bool{}}
	params, results := []string{"t *" + m.Support + "Thread"}, []string(nil)
	for _, p := range source.Body.Params {
		f.each(p, func(int) lane {
			l := f.fresh(p.Type.Elem)
			params = append(params, l.name+" "+goTypes[l.elem])
			return l
		})
	}
	for _, t := range source.Sig.ResultTypes() {
		for range max(t.Lanes, 1) {
			results = append(results, goTypes[t.Elem])
		}
	}
	f.frame(source)
	f.region(source.Body)

	m.printf("\nfunc %s(%s) (%s) {\n", m.name(source), strings.Join(params, ", "), strings.Join(results, ", "))
	for _, l := range f.lines {
		m.printf("%s\n", l.text)
		if l.declares != "" && !f.used[l.declares] {
			m.printf("_ = %s\n", l.declares)
		}
	}
	m.printf("}\n")
}

func (f *function) frame(source *ir.Func) {
	needed := len(source.Slots) > 0
	source.Body.Walk(func(v *ir.Value) { needed = needed || v.Op == ir.Alloca })
	if needed {
		f.emit("var frame %sLocals", f.Support)
		f.emit("defer frame.End()")
	}
	for _, s := range source.Slots {
		f.values[s] = []lane{f.define(ir.Ptr, "frame.Add(%d, %d)", s.Int, max(s.Aux.(*ir.Variable).Align, 1))}
	}
}

func (f *function) emit(format string, args ...any) {
	f.lines = append(f.lines, line{text: fmt.Sprintf(format, args...)})
}

func (f *function) fresh(e ir.Elem) lane {
	f.count++
	return lane{elem: e, name: "v" + strconv.Itoa(f.count)}
}

// define returns a new variable with the value of an expression of its type.
func (f *function) define(e ir.Elem, format string, args ...any) lane {
	l := f.fresh(e)
	f.lines = append(f.lines, line{l.name + " := " + fmt.Sprintf(format, args...), l.name})
	return l
}

// declare returns a new variable that is zero.
func (f *function) declare(e ir.Elem) lane {
	l := f.fresh(e)
	f.lines = append(f.lines, line{"var " + l.name + " " + goTypes[e], l.name})
	return l
}

// each gives v its lanes.
func (f *function) each(v *ir.Value, compute func(k int) lane) {
	lanes := make([]lane, max(v.Type.Lanes, 1))
	for k := range lanes {
		lanes[k] = compute(k)
	}
	f.values[v] = lanes
}

// lane returns lane k of v, or v itself if it is uniform.
func (f *function) lane(v *ir.Value, k int) lane {
	switch v = v.Resolve(); {
	case v.Op == ir.Undef:
		return lane{elem: v.Type.Elem}
	case v.Op == ir.Const:
		return lane{elem: v.Type.Elem, bits: v.Lane(k)}
	case v.Op == ir.Addr:
		return lane{elem: ir.Ptr, name: f.address(v.Aux.(ir.Symbol), f.Own+"data")}
	case !v.Type.Varying():
		k = 0
	}
	return f.values[v][k]
}

// lanes returns all the lanes of the values, in order.
func (f *function) lanes(values ...*ir.Value) (all []lane) {
	for _, v := range values {
		for k := range max(v.Type.Lanes, 1) {
			all = append(all, f.lane(v, k))
		}
	}
	return all
}

// read returns the expression for l.
func (f *function) read(l lane) string {
	switch {
	case !l.isConstant():
		f.used[l.name] = true
		return l.name
	case l.elem == ir.Bool:
		return strconv.FormatBool(l.bits != 0)
	case l.elem != ir.F32 && l.elem != ir.F64:
		return fmt.Sprintf("%s(%d)", goTypes[l.elem], l.bits)
	}
	x := l.elem.Float(l.bits)
	if math.IsNaN(x) || math.IsInf(x, 0) || x == 0 && l.bits != 0 { // which no Go constant can be
		return fmt.Sprintf("%sFloat%d(%#x)", f.Support, l.elem.Bits(), l.elem.Unsigned(l.bits))
	}
	return fmt.Sprintf("%s(%s)", goTypes[l.elem], strconv.FormatFloat(x, 'g', -1, l.elem.Bits()))
}

// unsigned returns the expression for the bits of l, as an unsigned integer of its size.
func (f *function) unsigned(l lane) string {
	switch {
	case l.elem == ir.Bool:
		return fmt.Sprintf("%sPick[uint8](%s, 1, 0)", f.Support, f.read(l))
	case l.isConstant():
		return fmt.Sprintf("uint%d(%d)", l.elem.Bits(), l.elem.Unsigned(l.bits))
	case l.elem == ir.F32 || l.elem == ir.F64:
		return fmt.Sprintf("%sBits%d(%s)", f.Support, l.elem.Bits(), f.read(l))
	}
	return fmt.Sprintf("uint%d(%s)", l.elem.Bits(), f.read(l))
}

// variable hides a constant from Go's compiler, which refuses constant arithmetic that wraps.
func (f *function) variable(l lane) lane {
	if l.isConstant() {
		return f.define(l.elem, "%s", f.read(l))
	}
	return l
}

func (f *function) list(lanes []lane) string {
	texts := make([]string, len(lanes))
	for i, l := range lanes {
		texts[i] = f.read(l)
	}
	return strings.Join(texts, ", ")
}

// provided emits what fill emits, to run if c is true.
func (f *function) provided(c lane, fill func()) {
	switch {
	case !c.isConstant():
		f.emit("if %s {", f.read(c))
		fill()
		f.emit("}")
	case c.bits != 0:
		fill()
	}
}
