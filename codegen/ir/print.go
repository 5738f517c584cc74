package ir

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

var (
	flagNames = [...]string{"nowrap", "fast", "coherent", "unlikely", "entered", "independent", "stable", "whole"}
	attrNames = [...]string{"public", "export", "task", "inline", "noinline", "library", "noreturn", "cold", "pure", "weak", "regcall", "vectorcall"}
)

// A printer writes the text form, numbering values in order of appearance.
type printer struct {
	strings.Builder
	numbers map[*Value]int
	depth   int
}

func (m *Module) String() string {
	var p printer
	p.printf("width %d\n", m.Width)
	for _, g := range m.Globals {
		p.global(g)
	}
	for _, f := range m.Funcs {
		p.WriteByte('\n')
		p.function(f)
	}
	return p.String()
}

func (f *Func) String() string {
	var p printer
	p.function(f)
	return p.String()
}

// String returns the operation that defines v, with values numbered afresh.
func (v *Value) String() string {
	p := printer{numbers: map[*Value]int{}}
	if v.Op.Has(Leaf) {
		return p.operand(v)
	}
	p.operation(v)
	return strings.TrimSpace(p.String())
}

func (p *printer) printf(format string, args ...any) { fmt.Fprintf(p, format, args...) }

// word writes a space and the word, if it is present.
func (p *printer) word(word string, present bool) {
	if present {
		p.WriteString(" " + word)
	}
}

func symbol(s Symbol) string {
	name := s.SymbolName()
	if strings.Trim(name, identifierBytes) != "" {
		name = strconv.Quote(name)
	}
	return "@" + name
}

const identifierBytes = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_."

func (p *printer) global(g *Global) {
	p.printf("global %s[%d, %d]", symbol(g), g.Size, g.Align)
	p.word("public", g.Public)
	p.word("external", g.External)
	p.word("constant", g.Constant)
	p.word(strconv.Quote(string(g.Data)), len(g.Data) > 0)
	for _, ptr := range g.Pointers {
		p.printf(" (%d, %s, %d)", ptr.Offset, symbol(ptr.To), ptr.Addend)
	}
	p.WriteByte('\n')
}

func (p *printer) function(f *Func) {
	p.numbers = map[*Value]int{}
	p.printf("func %s", symbol(f))
	var params []*Value
	if f.Body != nil {
		params = f.Body.Params
	}
	p.signature(f.Sig, params)
	for bit, name := range attrNames {
		p.word(name, f.Has(1<<bit))
	}
	if f.Body != nil {
		p.WriteString(" {\n")
		for _, s := range f.Slots {
			info := s.Aux.(*Variable)
			p.printf("  %s = slot[%d, %d]", p.definition(s), s.Int, info.Align)
			p.word(strconv.Quote(info.Name), info.Name != "")
			p.WriteByte('\n')
		}
		p.contents(f.Body)
	}
	p.WriteByte('\n')
}

func (p *printer) signature(s *Signature, params []*Value) {
	p.passed(s.Params, params)
	if len(s.Results) > 0 {
		p.WriteString(" -> ")
		p.passed(s.Results, nil)
	}
	p.word("masked", s.Masked)
	p.word("variadic", s.Variadic)
	p.record("returns", s.Returned)
}

func (p *printer) passed(list []Passed, values []*Value) {
	p.WriteByte('(')
	for i, x := range list {
		if i > 0 {
			p.WriteString(", ")
		}
		if values != nil {
			p.printf("%s: ", p.operand(values[i]))
		}
		p.WriteString(x.Type.String())
		p.word("signed", x.Signed)
		p.record("record", x.Record)
		p.word("bytes", x.Bytes)
		if x.Vector > 0 {
			p.printf(" lane %d of %d", x.Lane, x.Vector)
		}
	}
	p.WriteByte(')')
}

func (p *printer) record(word string, r *Record) {
	if r == nil {
		return
	}
	p.printf(" %s[%d, %d", word, r.Size, r.Align)
	for _, f := range r.Fields {
		p.printf(", %d:%s", f.Offset, f.Elem)
	}
	p.WriteByte(']')
}

func (p *printer) contents(r *Region) {
	p.depth++
	for _, v := range r.Values {
		p.operation(v)
	}
	p.depth--
	p.WriteString(strings.Repeat("  ", p.depth) + "}")
}

func (p *printer) operation(v *Value) {
	p.WriteString(strings.Repeat("  ", p.depth))
	if v.Type.Elem != Void {
		p.printf("%s = ", p.definition(v))
	} else if len(v.Results) > 0 {
		p.printf("%s = ", join(v.Results, p.definition))
	}
	p.WriteString(v.Op.String())
	for bit, name := range flagNames {
		if v.Flags&(1<<bit) != 0 {
			p.WriteString("." + name)
		}
	}
	if v.Int != 0 {
		p.printf("[%d]", v.Int)
	}
	if v.Op == Block || v.Op == Loop {
		p.printf(" ^%d", p.number(v))
	}
	p.aux(v.Aux)
	p.word(join(v.Args, p.operand), len(v.Args) > 0)
	for _, r := range v.Regions {
		p.word("("+join(r.Params, p.definition)+")", len(r.Params) > 0)
		p.WriteString(" {\n")
		p.contents(r)
	}
	p.WriteByte('\n')
}

func (p *printer) aux(aux Aux) {
	switch aux := aux.(type) {
	case *Value:
		p.printf(" ^%d", p.number(aux))
	case *Func:
		p.printf(" %s", symbol(aux))
	case *Signature:
		p.WriteString(" as ")
		p.signature(aux, nil)
	case Name:
		p.printf(" %q", aux)
	case Lanes:
		p.printf(" picks%d", aux)
	case Unroll:
		p.printf(" unroll[%d]", aux)
	}
}

func (p *printer) number(v *Value) int {
	n, ok := p.numbers[v]
	if !ok {
		n = len(p.numbers)
		p.numbers[v] = n
	}
	return n
}

func (p *printer) definition(v *Value) string { return fmt.Sprintf("%%%d: %s", p.number(v), v.Type) }

func (p *printer) operand(v *Value) string {
	switch v = v.Resolve(); v.Op {
	case Addr:
		return symbol(v.Aux.(Symbol))
	case Undef:
		return "undef:" + v.Type.String()
	case Const:
		text := func(bits int64) string { return literal(v.Type.Elem, bits) }
		if lanes, ok := v.Aux.(Lanes); ok {
			return "<" + join(lanes, text) + ">:" + v.Type.String()
		}
		return text(v.Int) + ":" + v.Type.String()
	}
	return "%" + strconv.Itoa(p.number(v))
}

// literal spells a lane. A float that is not finite is its bits, in hexadecimal.
func literal(e Elem, bits int64) string {
	switch {
	case e == Bool:
		return strconv.FormatBool(bits != 0)
	case !e.IsFloat():
		return strconv.FormatInt(bits, 10)
	}
	x := e.Float(bits)
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return fmt.Sprintf("%#x", e.Unsigned(bits))
	}
	return strconv.FormatFloat(x, 'g', -1, max(e.Bits(), 32))
}

func join[T *Value | int64](items []T, text func(T) string) string {
	parts := make([]string, len(items))
	for i, item := range items {
		parts[i] = text(item)
	}
	return strings.Join(parts, ", ")
}
