package preprocess

import (
	"cmp"
	"math"

	"github.com/goispc/goispc/frontend/token"
)

// A value in an #if has 64 bits, with or without a sign.
type value struct {
	bits     uint64
	unsigned bool
}

func boolean(b bool) value {
	if b {
		return value{bits: 1}
	}
	return value{}
}

// An evaluator computes the condition of an #if while it expands it.
type evaluator struct {
	*preprocessor
	directive token.Token
	ahead     token.Token
	unused    bool // the operand being read is short-circuited, and may divide by zero
	failed    bool
}

func (p *preprocessor) evaluate(directive token.Token, operand []token.Token) bool {
	defer p.unseal(p.seal(operand))
	e := evaluator{preprocessor: p, directive: directive, ahead: p.next()}
	result := e.conditional()
	if e.ahead.Kind != token.EOF {
		e.expected("an operator")
	}
	return !e.failed && result.bits != 0
}

func (e *evaluator) take() token.Token {
	t := e.ahead
	if !e.failed {
		e.ahead = e.next()
	}
	return t
}

// fail reports the first error, and makes the rest of the line read as its end.
func (e *evaluator) fail(at token.Token, format string, args ...any) {
	if at.Kind == token.EOF {
		at = e.directive
	}
	if !e.failed {
		e.errorf(at.Span, format, args...)
	}
	e.failed, e.ahead = true, token.Token{}
}

func (e *evaluator) expected(what string) {
	found := e.ahead.Describe()
	if e.ahead.Kind == token.EOF {
		found = "the end of the line"
	}
	e.fail(e.ahead, "expected %s in the #%s, found %s", what, e.directive.Text, found)
}

func (e *evaluator) expect(k token.Kind) {
	if e.ahead.Kind != k {
		e.expected(`"` + k.String() + `"`)
	}
	e.take()
}

// unless reads an operand, whose value does not matter if skipped.
func (e *evaluator) unless(skipped bool, operand func() value) value {
	outer := e.unused
	e.unused = outer || skipped
	v := operand()
	e.unused = outer
	return v
}

func (e *evaluator) conditional() value {
	cond := e.binary(token.LogOr.Precedence())
	if e.ahead.Kind != token.Question {
		return cond
	}
	e.nest(e.take().Span)
	defer e.unnest()
	chosen := e.unless(cond.bits == 0, e.conditional)
	e.expect(token.Colon)
	other := e.unless(cond.bits != 0, e.conditional)
	if cond.bits == 0 {
		chosen, other = other, chosen
	}
	return value{chosen.bits, chosen.unsigned || other.unsigned}
}

func (e *evaluator) binary(lowest int) value {
	x := e.unary()
	for e.ahead.Kind.Precedence() >= lowest {
		op := e.take()
		decided := op.Kind == token.LogAnd && x.bits == 0 || op.Kind == token.LogOr && x.bits != 0
		y := e.unless(decided, func() value { return e.binary(op.Kind.Precedence() + 1) })
		if (op.Kind == token.Div || op.Kind == token.Rem) && y.bits == 0 {
			if y.bits = 1; !e.unused {
				e.fail(op, "division by zero in the #%s", e.directive.Text)
			}
		}
		x = apply(op.Kind, x, y)
	}
	return x
}

func apply(op token.Kind, x, y value) value {
	switch {
	case op == token.LogAnd:
		return boolean(x.bits != 0 && y.bits != 0)
	case op == token.LogOr:
		return boolean(x.bits != 0 || y.bits != 0)
	case op == token.Shl:
		return value{x.bits << y.bits, x.unsigned}
	case op == token.Shr && x.unsigned:
		return value{x.bits >> y.bits, true}
	case op == token.Shr:
		return value{bits: uint64(int64(x.bits) >> y.bits)}
	case x.unsigned || y.unsigned:
		return arithmetic(op, x.bits, y.bits, true)
	default:
		return arithmetic(op, int64(x.bits), int64(y.bits), false)
	}
}

func arithmetic[T int64 | uint64](op token.Kind, x, y T, unsigned bool) value {
	switch op {
	case token.Add:
		x += y
	case token.Sub:
		x -= y
	case token.Mul:
		x *= y
	case token.Div:
		x /= y
	case token.Rem:
		x %= y
	case token.And:
		x &= y
	case token.Or:
		x |= y
	case token.Xor:
		x ^= y
	default:
		return boolean(comparisons[op][cmp.Compare(x, y)+1])
	}
	return value{uint64(x), unsigned}
}

// comparisons gives each operator's result when its left side is less, equal and greater.
var comparisons = [...][3]bool{
	token.Eq: {false, true, false}, token.Ne: {true, false, true},
	token.Lt: {true, false, false}, token.Ge: {false, true, true},
	token.Gt: {false, false, true}, token.Le: {true, true, false},
}

func (e *evaluator) unary() value {
	e.nest(e.directive.Span)
	defer e.unnest()
	op := e.ahead.Kind
	if op != token.Add && op != token.Sub && op != token.Tilde && op != token.Not {
		return e.primary()
	}
	e.take()
	switch x := e.unary(); op {
	case token.Not:
		return boolean(x.bits == 0)
	case token.Tilde:
		return value{^x.bits, x.unsigned}
	default:
		return apply(op, value{}, x)
	}
}

func (e *evaluator) primary() value {
	switch t := e.ahead; {
	case t.Kind == token.LParen:
		e.take()
		v := e.conditional()
		e.expect(token.RParen)
		return v
	case t.Text == "defined":
		return e.defined()
	case t.IsWord():
		e.take()
		return value{} // as in C, a name that is no macro is 0
	case t.Kind == token.Char, t.Kind == token.Number && !t.IsReal():
		n, err := t.Integer()
		if err != nil {
			e.fail(t, "%v", err)
		}
		e.take()
		return value{n.Value, n.Unsigned || n.Value > math.MaxInt64}
	default:
		e.expected("an integer")
		return value{}
	}
}

// defined reads the operand of "defined", which is not expanded.
func (e *evaluator) defined() value {
	e.ahead = e.raw()
	parenthesized := e.ahead.Kind == token.LParen
	if parenthesized {
		e.ahead = e.raw()
	}
	if !e.ahead.IsWord() {
		e.expected("a macro's name after defined")
	}
	result := boolean(e.macros[e.take().Text] != nil)
	if parenthesized {
		e.expect(token.RParen)
	}
	return result
}
