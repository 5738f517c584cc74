package ir

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"
)

// Parse reads the text form of a module, as String writes it, and verifies it.
// Values and labels may have any names, and comments start with two slashes.
func Parse(text string) (*Module, error) {
	tree, err := grammar().ParseString("", text)
	if err != nil {
		return nil, err
	}
	r := reader{symbols: map[string]Symbol{}}
	m := r.module(tree)
	if err := errors.Join(r.errs...); err != nil {
		return nil, err
	}
	return m, m.Verify()
}

// A reader turns the grammar's tree into a module.
type reader struct {
	symbols map[string]Symbol
	locals  map[string]*Value
	pos     lexer.Position
	errs    []error
}

func (r *reader) require(ok bool, problem, text string) {
	if !ok {
		r.errs = append(r.errs, fmt.Errorf("%s: %s %q", r.pos, problem, text))
	}
}

func unquote(text string) string {
	if s, err := strconv.Unquote(text); err == nil {
		return s
	}
	return text
}

func (r *reader) module(tree *moduleText) *Module {
	m := &Module{Width: tree.Width}
	for _, t := range tree.Globals {
		g := &Global{
			Name: unquote(t.Name), Size: t.Size, Align: t.Align, Data: []byte(unquote(t.Data)),
			Public: t.Public, External: t.External, Constant: t.Constant,
		}
		m.Globals, r.symbols[g.Name] = append(m.Globals, g), g
	}
	for _, t := range tree.Funcs {
		name := unquote(t.Name)
		f := &Func{Name: name, SourceName: name, Sig: r.signature(t.Sig), Attrs: Attrs(r.bits(t.Attrs, attrNames[:]))}
		m.Funcs, r.symbols[name] = append(m.Funcs, f), f
	}
	for i, t := range tree.Globals {
		for _, p := range t.Pointers {
			m.Globals[i].Pointers = append(m.Globals[i].Pointers, Pointer{p.Offset, r.symbol(p.To), p.Addend})
		}
	}
	for i, t := range tree.Funcs {
		if t.Body != nil {
			r.locals = map[string]*Value{}
			r.region(m.Funcs[i].Define(), t.Sig.Params, t.Body)
		}
	}
	return m
}

func (r *reader) bits(words, names []string) (set int) {
	for _, word := range words {
		bit := slices.Index(names, word)
		r.require(bit >= 0, "unknown word", word)
		set |= 1 << max(bit, 0)
	}
	return set
}

func (r *reader) symbol(name string) Symbol {
	s := r.symbols[unquote(name)]
	r.require(s != nil, "unknown symbol", name)
	return s
}

func (r *reader) typeNamed(name string) Type {
	elem, count, _ := strings.Cut(name, "x")
	lanes, _ := strconv.Atoi(count)
	for e := range Ptr + 1 {
		if e.String() == elem {
			return e.Vector(lanes)
		}
	}
	r.require(false, "unknown type", name)
	return I32.Uniform()
}

func (r *reader) signature(t *signatureText) *Signature {
	return &Signature{r.passed(t.Params), r.passed(t.Results), t.Masked, t.Variadic, r.record(t.Returned)}
}

func (r *reader) passed(texts []*passedText) (list []Passed) {
	for _, t := range texts {
		list = append(list, Passed{r.typeNamed(t.Type), t.Signed, r.record(t.Record), t.Bytes, t.Vector, t.Lane})
	}
	return list
}

func (r *reader) record(t *recordText) *Record {
	if t == nil {
		return nil
	}
	record := &Record{Size: t.Size, Align: t.Align}
	for i, offset := range t.Offsets {
		record.Fields = append(record.Fields, Field{offset, r.typeNamed(t.Elems[i]).Elem})
	}
	return record
}

func (r *reader) region(region *Region, params []*passedText, t *regionText) {
	for i, p := range params {
		r.locals[p.Name] = region.Params[i]
	}
	for _, op := range t.Operations {
		r.pos = op.Pos
		r.operation(&Builder{Region: region}, op)
	}
}

func (r *reader) operation(b *Builder, t *operationText) {
	words := strings.Split(t.Op, ".")
	op := OpNamed(words[0])
	r.require(op != Invalid, "unknown operation", t.Op)
	if op == Slot && len(t.Ints) == 2 && len(t.Defines) == 1 {
		r.locals[t.Defines[0].Name] = b.Func().Slot(t.Ints[0], &Variable{Name: unquote(t.Name), Align: t.Ints[1]})
		return
	}
	v := b.Do(op)
	v.Flags = Flags(r.bits(words[1:], flagNames[:]))
	for _, n := range t.Ints {
		v.Int = n
	}
	for _, operand := range t.Operands {
		v.Args = append(v.Args, r.operand(b.Func(), operand))
	}
	r.aux(v, t)
	for _, inner := range t.Regions {
		region := v.AddRegion()
		for _, p := range inner.Params {
			region.AddParam(r.typeNamed(p.Type))
		}
		r.region(region, inner.Params, inner)
	}
	for _, d := range t.Defines {
		if op >= Call {
			r.locals[d.Name] = v.AddResult(r.typeNamed(d.Type))
		} else {
			r.locals[d.Name], v.Type = v, r.typeNamed(d.Type)
		}
	}
}

func (r *reader) aux(v *Value, t *operationText) {
	switch v.Op {
	case Call:
		direct := len(v.Args) > 0 && v.Args[0].Op == Addr
		if r.require(direct, "no function after", t.Op); direct {
			v.Aux, v.Args = v.Args[0].Aux, v.Args[1:]
		}
	case CallIndirect:
		if r.require(t.Sig != nil, "no signature after", t.Op); t.Sig != nil {
			v.Aux = r.signature(t.Sig)
		}
	case Intrinsic:
		v.Aux = Name(unquote(t.Name))
	case Shuffle:
		v.Aux = Lanes(t.Picks)
	case Break:
		v.Aux = r.locals[t.Label]
		r.require(r.locals[t.Label] != nil, "unknown label", t.Label)
	default:
		r.locals[t.Label] = v
		if t.Unroll != 0 {
			v.Aux = t.Unroll
		}
	}
}

func (r *reader) operand(f *Func, t *operandText) *Value {
	switch {
	case t.Local != "":
		r.require(r.locals[t.Local] != nil, "unknown value", t.Local)
		return r.locals[t.Local]
	case t.Symbol != "":
		return f.AddrOf(r.symbol(t.Symbol))
	case t.Lanes[0] == "undef":
		return f.Undef(r.typeNamed(t.Type))
	}
	typ := r.typeNamed(t.Type)
	return f.ConstLanes(typ, func(k int) int64 { return r.literal(typ.Elem, t.Lanes[k%len(t.Lanes)]) })
}

func (r *reader) literal(e Elem, text string) int64 {
	switch {
	case text == "true":
		return 1
	case text == "false":
		return 0
	case strings.HasPrefix(text, "0x"):
		bits, err := strconv.ParseUint(text, 0, 64)
		r.require(err == nil, "bad number", text)
		return int64(bits)
	case e.IsFloat():
		x, err := strconv.ParseFloat(text, max(e.Bits(), 32))
		r.require(err == nil, "bad number", text)
		return e.FloatBits(x)
	}
	n, err := strconv.ParseInt(text, 10, 64)
	r.require(err == nil, "bad number", text)
	return n
}
