package randprog

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Name returns the name of the exported function. Every name at file scope begins with it, so programs
// from different seeds may share a file.
func (p *Program) Name() string { return p.entry.name }

// Source returns the program's text.
func (p *Program) Source() string {
	var w printer
	u := p.usage()
	for _, v := range u.globals() {
		if v.table == nil {
			w.line("static %s;", w.declarator(v))
			continue
		}
		values := mapped(v.table, func(x uint64) string { return literal(v.elem.fields[0].kind, x) })
		w.line("static const %s = {%s};", w.declarator(v), strings.Join(values, ", "))
	}
	for _, f := range u.functions[:len(u.functions)-1] {
		w.open("static %s%s %s(%s)", f.qualifier, w.resultType(f), f.name, w.parameters(f.params))
		w.close(f.body, "")
	}
	w.open("export void %s(%s)", p.Name(), w.parameters(u.parameters(p.entry)))
	for _, v := range u.globals() {
		if v.table == nil {
			w.line("%s = 0;", v.name)
		}
	}
	w.close(p.entry.body, "")
	return w.structDefinitions() + w.text.String()
}

func mapped[T, U comparable](list []T, f func(T) U) []U {
	out := make([]U, len(list))
	for i, x := range list {
		out[i] = f(x)
	}
	return out
}

type printer struct {
	text    strings.Builder
	depth   int
	structs []*element // those named so far
}

func (w *printer) line(format string, args ...string) {
	w.text.WriteString(strings.Repeat("    ", w.depth) + fill(format, args) + "\n")
}

// fill puts args in place of the format's %s verbs.
func fill(format string, args []string) string {
	parts := strings.Split(format, "%s")
	for i, a := range args {
		parts[i] += a
	}
	return strings.Join(parts, "")
}

func (w *printer) open(format string, args ...string) {
	w.line(format+" {", args...)
	w.depth++
}

// close prints the statements of an open block, its brace and what follows that.
func (w *printer) close(body []*stmt, after string) {
	for _, s := range body {
		w.stmt(s)
	}
	w.depth--
	w.line("}%s", after)
}

func (w *printer) structDefinitions() string {
	var text strings.Builder
	for _, s := range w.structs {
		fmt.Fprintf(&text, "struct %s {", s.name)
		for i, f := range s.fields {
			fmt.Fprintf(&text, " %s f%d;", f.kind, i)
		}
		text.WriteString(" };\n")
	}
	return text.String()
}

func (w *printer) typeName(e *element, varying bool) string {
	name := e.fields[0].kind.String()
	if e.isStruct() {
		name = e.name
		if !slices.Contains(w.structs, e) {
			w.structs = append(w.structs, e)
		}
	}
	if varying {
		return name
	}
	return "uniform " + name
}

func (w *printer) resultType(f *function) string {
	if f.result == nil {
		return "void"
	}
	return w.typeName(f.result, !f.uniform)
}

func (w *printer) declarator(v *variable) string {
	base := w.typeName(v.elem, v.varying)
	if v.readOnly && v.isPointer() {
		base = "const " + base
	}
	switch v.holder {
	case reference:
		return base + " &" + v.name
	case array:
		return fmt.Sprintf("%s %s[%d]", base, v.name, v.length)
	case pointer:
		return base + " *uniform " + v.name
	case varyingPointer:
		return base + " *varying " + v.name
	}
	return base + " " + v.name
}

func (w *printer) parameters(params []*variable) string {
	return strings.Join(mapped(params, w.declarator), ", ")
}

func (w *printer) stmt(s *stmt) {
	if s.pragma != "" {
		w.line("#pragma %s", s.pragma)
	}
	x := mapped(s.exprs, (*expr).String)
	switch s.form {
	case declare:
		value := strings.Join(x, ", ")
		if len(x) > 1 {
			value = "{" + value + "}"
		}
		w.line("%s = %s;", w.declarator(s.vars[0]), value)
	case evaluate:
		w.line("%s;", x[0])
	case breakOut, continueOn, returnValue:
		w.line("%s;", strings.Join(append([]string{s.keyword}, x...), " "))
	case branch:
		w.open("%s (%s)", s.keyword, x[0])
		if len(s.blocks[1]) == 0 {
			w.close(s.blocks[0], "")
			return
		}
		w.close(s.blocks[0], " else {")
		w.depth++
		w.close(s.blocks[1], "")
	case doLoop:
		w.open(s.keyword)
		w.close(s.blocks[0], " while ("+x[0]+");")
	case switchOn:
		w.open("switch (%s)", x[0])
		w.cases(s)
		w.close(nil, "")
	default:
		w.open("%s%s", s.keyword, w.loopHeader(s, x))
		w.close(s.blocks[0], "")
	}
}

func (w *printer) cases(s *stmt) {
	for i, label := range s.labels {
		if label == defaultLabel {
			w.open("default:")
		} else {
			w.open("case %s:", strconv.Itoa(label))
		}
		w.close(s.blocks[i], "")
	}
}

func (w *printer) loopHeader(s *stmt, x []string) string {
	switch s.form {
	case forLoop:
		return fmt.Sprintf(" (%s = %s; %s; %s)", w.declarator(s.vars[0]), x[0], x[1], x[2])
	case whileLoop:
		return " (" + x[0] + ")"
	case foreach:
		ranges := make([]string, len(s.vars))
		for i, v := range s.vars {
			ranges[i] = fmt.Sprintf("%s = %s ... %s", v.name, x[2*i], x[2*i+1])
		}
		return " (" + strings.Join(ranges, ", ") + ")"
	case eachActive:
		return " (" + s.vars[0].name + ")"
	case eachUnique:
		return fmt.Sprintf(" (%s in %s)", s.vars[0].name, s.exprs[0].asVarying())
	}
	return ""
}

func (e *expr) String() string {
	switch e.form {
	case constant:
		return literal(e.kind, e.bits)
	case place:
		return e.placeText()
	case address:
		return e.v.name + " + " + e.args[0].operand()
	case convert:
		return "(" + e.kind.String() + ")" + e.args[0].operand()
	case unary:
		return e.op + e.args[0].operand()
	case binary, logical:
		return e.args[0].operand() + " " + e.op + " " + e.args[1].operand()
	case choice:
		return e.args[0].operand() + " ? " + e.args[1].operand() + " : " + e.args[2].operand()
	case assign:
		return e.args[0].String() + " " + e.op + "= " + e.args[1].String()
	case increment:
		if e.bits == 1 {
			return e.args[0].String() + e.op + e.op
		}
		return e.op + e.op + e.args[0].String()
	case crossLane:
		return e.crossLaneText()
	case invoke:
		return e.fn.name + "(" + strings.Join(mapped(e.args, (*expr).String), ", ") + ")"
	}
	return e.op + "(" + strings.Join(mapped(e.args, (*expr).String), ", ") + ")"
}

func (e *expr) placeText() string {
	text := e.v.name
	if len(e.args) > 0 {
		text += "[" + e.args[0].String() + "]"
	}
	if e.v.elem.isStruct() && e.field != wholeStruct {
		text += ".f" + strconv.Itoa(e.field)
	}
	return text
}

func (e *expr) crossLaneText() string {
	op := crossLaneOps[e.op]
	args := mapped(e.args, (*expr).String)
	if len(args) > 0 {
		args[0] = e.args[0].asVarying()
	}
	return strings.ReplaceAll(fill(op.format, args), "KIND", e.kind.String())
}

// asVarying spells e so that overloads take it as varying.
func (e *expr) asVarying() string {
	if e.isVarying() || !e.isScalar() {
		return e.String()
	}
	return "(varying " + e.kind.String() + ")" + e.operand()
}

// operand spells e so that it binds tighter than any operator around it.
func (e *expr) operand() string {
	text := e.String()
	switch e.form {
	case place, convert, library, crossLane, invoke:
		return text
	case constant:
		if text[0] != '-' {
			return text
		}
	}
	return "(" + text + ")"
}

func literal(k kind, v uint64) string {
	var digits string
	switch {
	case k == boolean:
		digits = strconv.FormatBool(v != 0)
	case k.float():
		digits = strconv.FormatFloat(math.Float64frombits(v), 'f', -1, 64)
		if !strings.Contains(digits, ".") {
			digits += ".0"
		}
	case k == i32 && int64(v) == math.MinInt32, k == i64 && int64(v) == math.MinInt64:
		// The least value's magnitude is too large for a literal of its own kind.
		return "(" + literal(k, v+1) + " - " + literal(k, 1) + ")"
	default:
		digits = k.format(v)
	}
	return fmt.Sprintf(kinds[k].literal, digits)
}

// format spells a value for a person to read.
func (k kind) format(v uint64) string {
	switch {
	case k.float():
		return strconv.FormatFloat(k.number(v), 'g', -1, 64)
	case k.signed():
		return strconv.FormatInt(int64(v), 10)
	}
	return strconv.FormatUint(v, 10)
}
