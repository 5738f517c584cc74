package lower

import (
	"fmt"
	"strings"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/frontend/ast"
	"github.com/goispc/goispc/types"
)

// A printout gathers one call of printf, which keeps the output of tasks whole.
type printout struct {
	*function
	format strings.Builder
	args   value
}

func (l *function) print(s *ast.Print) {
	p := printout{function: l}
	args := l.arguments(s.Args)
	for i, text := range strings.Split(s.Format, "%") {
		if i > 0 {
			p.value(args[i-1][0], s.Args[i-1].Type().Kind)
		}
		p.format.WriteString(text)
	}
	l.write(p.format.String(), p.args...)
}

func (l *function) write(format string, args ...*ir.Value) {
	l.request("printf", append(value{l.out.AddrOf(l.text(format))}, args...)...)
	l.request("fflush", l.null())
}

// value prints a varying x as [1,((2)),3], with the inactive lanes in brackets. Those of a bool are blanks.
func (p *printout) value(x *ir.Value, k types.Kind) {
	if !x.Type.Varying() {
		p.number(x, k)
		return
	}
	separator := "["
	for i := range x.Type.Lanes {
		lane := p.b.I32(int64(i))
		on := p.b.Op(ir.Extract, p.mask, lane)
		p.format.WriteString(separator)
		p.lane(p.b.Op(ir.Extract, x, lane), on, k)
		separator = ","
	}
	p.format.WriteString("]")
}

func (p *printout) lane(x, on *ir.Value, k types.Kind) {
	if k == types.Bool {
		p.add("%s", p.b.Op(ir.Select, on, p.choice(x, "true", "false"), p.out.AddrOf(p.text("_________"))))
		return
	}
	p.add("%s", p.choice(on, "", "(("))
	p.number(x, k)
	p.add("%s", p.choice(on, "", "))"))
}

func (p *printout) number(x *ir.Value, k types.Kind) {
	switch {
	case k == types.Bool:
		p.add("%s", p.choice(x, "true", "false"))
	case k == types.Pointer:
		p.add("%p", x)
	case k.IsFloat():
		p.add("%f", p.b.Convert(ir.FloatCast, x, ir.F64))
	case k.IsSigned():
		p.add("%lld", p.b.Convert(ir.SExt, x, ir.I64))
	default:
		p.add("%llu", p.b.Convert(ir.ZExt, x, ir.I64))
	}
}

func (p *printout) choice(c *ir.Value, then, otherwise string) *ir.Value {
	return p.b.Op(ir.Select, c, p.out.AddrOf(p.text(then)), p.out.AddrOf(p.text(otherwise)))
}

func (p *printout) add(verb string, x *ir.Value) {
	p.format.WriteString(verb)
	p.args = append(p.args, x)
}

func (l *function) assert(s *ast.Assert) {
	if l.Opt.DisableAsserts {
		return
	}
	fail := func() {
		message := fmt.Sprintf("%s: Assertion failed: %s\n", l.Files.Position(s.Cond.Span().Start), s.Text)
		l.write("%s", l.out.AddrOf(l.text(message)))
		l.request("abort")
		l.b.Do(ir.Unreachable)
	}
	if wrong := l.b.Op(ir.Not, l.scalar(s.Cond)); wrong.Type.Varying() {
		l.under(l.and(wrong), fail).Flags = ir.Unlikely
	} else {
		l.provided(wrong, fail).Flags = ir.Unlikely
	}
}
