package syntax

import (
	"slices"
	"strings"

	"github.com/goispc/goispc/frontend/token"
)

// expression parses assignments joined by commas.
func (p *parser) expression() Expr {
	start := p.index()
	x := p.assignment()
	for p.accept(token.Comma) {
		p.countOperator()
		y := p.assignment()
		x = &Binary{p.since(start), token.Comma, x, y}
	}
	return x
}

func (p *parser) assignment() Expr {
	start := p.index()
	x := p.conditional()
	if !p.kind().IsAssignment() {
		return x
	}
	p.nest()
	defer p.unnest()
	op := p.next().Kind
	y := p.assignment()
	return &Assign{p.since(start), op, x, y}
}

func (p *parser) conditional() Expr {
	start := p.index()
	cond := p.binary(token.LogOr.Precedence())
	if !p.accept(token.Question) {
		return cond
	}
	p.nest()
	defer p.unnest()
	then := p.expression()
	p.expect(token.Colon)
	otherwise := p.conditional()
	return &Conditional{p.since(start), cond, then, otherwise}
}

// binary parses operands joined by operators of at least the precedence lowest.
func (p *parser) binary(lowest int) Expr {
	start := p.index()
	x := p.unary()
	for p.kind().Precedence() >= lowest {
		p.countOperator()
		op := p.next().Kind
		y := p.binary(op.Precedence() + 1)
		x = &Binary{p.since(start), op, x, y}
	}
	return x
}

// angled parses a value between < and >, where comparisons and shifts need parentheses.
func (p *parser) angled() Expr { return p.binary(token.Add.Precedence()) }

func (p *parser) unary() Expr {
	p.nest()
	defer p.unnest()
	start := p.index()
	switch op := p.kind(); op {
	case token.Add, token.Sub, token.Not, token.Tilde, token.Inc, token.Dec, token.And, token.Mul:
		p.next()
		x := p.unary()
		return &Unary{p.since(start), op, x}
	case token.Sizeof:
		return p.sizeof()
	case token.Launch:
		return p.launch()
	default:
	}
	switch {
	case p.atNew():
		return p.allocation()
	case p.atParenthesizedType():
		to := p.parenthesizedType()
		x := p.unary()
		return &Cast{p.since(start), to, x}
	default:
		return p.postfix()
	}
}

func (p *parser) atParenthesizedType() bool { return p.kind() == token.LParen && p.startsType(1) }

func (p *parser) parenthesizedType() *Type {
	p.expect(token.LParen)
	t := p.typeName()
	p.expect(token.RParen)
	return t
}

func (p *parser) sizeof() Expr {
	start, size := p.index(), &Sizeof{}
	if p.next(); p.atParenthesizedType() {
		size.Type = p.parenthesizedType()
	} else {
		size.X = p.unary()
	}
	size.Extent = p.since(start)
	return size
}

func (p *parser) launch() Expr {
	start := p.index()
	p.next()
	var counts []Expr
	brackets := 0
	for ; p.accept(token.LBracket); brackets++ {
		counts = append(counts, p.list(p.assignment)...)
		p.expect(token.RBracket)
	}
	if len(counts) > 3 || brackets > 1 && len(counts) != brackets {
		p.report(p.since(start).At, "launch takes up to three counts, as [x, y, z] or as [z][y][x]")
	}
	if brackets > 1 {
		slices.Reverse(counts)
	}
	x := p.postfix()
	call, ok := x.(*Call)
	if !ok {
		p.fail(x.Span(), "launch must be followed by a call of a task")
	}
	return &Launch{p.since(start), counts, call}
}

// atNew reports whether a new comes next, with or without its rate.
func (p *parser) atNew() bool { return p.kind() == token.New || p.atRateOfNew(0) }

func (p *parser) atRateOfNew(ahead int) bool {
	k := p.peek(ahead).Kind
	return (k == token.Uniform || k == token.Varying) && p.peek(ahead+1).Kind == token.New
}

func (p *parser) allocation() Expr {
	start, x := p.index(), &New{}
	if p.kind() != token.New {
		x.Rate = qualifier(p.next().Kind)
	}
	p.expect(token.New)
	typeStart := p.index()
	specs := p.typeSpecs()
	pointersStart := p.index()
	pointers := p.pointers()
	x.Type = &Type{p.since(typeStart), specs, &Declarator{Extent: p.since(pointersStart), Derived: pointers}}
	if p.accept(token.LBracket) {
		x.Count = p.expression()
		p.expect(token.RBracket)
	} else if p.kind() == token.LParen {
		x.Init = p.initList(token.RParen)
	}
	x.Extent = p.since(start)
	return x
}

func (p *parser) postfix() Expr {
	start := p.index()
	for x := p.primary(); ; p.countOperator() {
		switch op := p.kind(); op {
		case token.LParen:
			args := p.arguments()
			x = &Call{p.since(start), x, args}
		case token.LBracket:
			p.next()
			index := p.expression()
			p.expect(token.RBracket)
			x = &Index{p.since(start), x, index}
		case token.Dot, token.Arrow:
			p.next()
			name := p.name()
			x = &Member{p.since(start), x, name, op == token.Arrow}
		case token.Inc, token.Dec:
			p.next()
			x = &Postfix{p.since(start), op, x}
		default:
			return x
		}
	}
}

func (p *parser) arguments() (args []Expr) {
	if p.expect(token.LParen); p.kind() != token.RParen {
		args = p.list(p.assignment)
	}
	p.expect(token.RParen)
	return args
}

// list parses one or more elements with commas between them.
func (p *parser) list(element func() Expr) []Expr {
	list := []Expr{element()}
	for p.accept(token.Comma) {
		list = append(list, element())
	}
	return list
}

func (p *parser) primary() Expr {
	start, t := p.index(), p.peek(0)
	switch t.Kind {
	case token.Ident:
		return p.nameUse()
	case token.Number, token.Char:
		return p.number()
	case token.True, token.False:
		return &BoolLit{Extent{p.next().Span}, t.Kind == token.True}
	case token.Null:
		return &NullLit{Extent{p.next().Span}}
	case token.LParen:
		return p.parenthesized()
	case token.Alloca:
		p.next()
		size := p.parenthesized()
		return &Alloca{p.since(start), size}
	case token.Intrinsic:
		p.next()
		args := p.arguments()
		return &IntrinsicCall{p.since(start), t.Text[1:], args}
	case token.String:
		p.fail(t.Span, "a string is not a value; only print takes one, as its format")
	case token.InvokeSYCL:
		p.fail(t.Span, "invoke_sycl is for Intel Xe targets, which are not supported")
	default:
	}
	p.failExpected("an expression")
	return nil
}

func (p *parser) parenthesized() Expr {
	p.expect(token.LParen)
	x := p.expression()
	p.expect(token.RParen)
	return x
}

// nameUse parses a name in an expression, with its template arguments if it has any.
func (p *parser) nameUse() Expr {
	start := p.index()
	var name *Ident
	if p.atOperatorName() && p.scope.kind("operator") != ValueName {
		name = p.operatorName()
	} else {
		name = p.name()
	}
	if p.kind() != token.Lt || p.scope.kind(name.Name) != TemplateName && !p.startsType(1) {
		return name
	}
	args := p.templateArgs()
	return &TemplateID{p.since(start), name, args}
}

func (p *parser) number() Expr {
	t := p.next()
	if !t.IsReal() {
		value, err := t.Integer()
		p.check(t, err)
		return &IntLit{Extent{t.Span}, value}
	}
	value, err := t.Real()
	if p.check(t, err); err == nil && strings.EqualFold(strings.TrimLeft(t.Text, "0123456789"), "f") {
		p.log.Warnf(t.Span, "the floating-point number %s should have a decimal point", t.Text)
	}
	return &FloatLit{Extent{t.Span}, value}
}

// check reports err, if decoding the literal t gave one.
func (p *parser) check(t token.Token, err error) {
	if err != nil {
		p.report(t.Span, "%v", err)
	}
}

func (p *parser) stringLit() *StringLit {
	start := p.index()
	if p.kind() != token.String {
		p.failExpected("a string")
	}
	var value strings.Builder
	for p.kind() == token.String {
		t := p.next()
		text, err := token.Unquote(t.Text)
		p.check(t, err)
		value.WriteString(text)
	}
	return &StringLit{p.since(start), value.String()}
}

func (p *parser) initializer() Expr {
	if p.kind() == token.LBrace {
		return p.initList(token.RBrace)
	}
	return p.assignment()
}

// initList parses initializers in the bracket that comes next. A comma may follow the last.
func (p *parser) initList(closer token.Kind) *InitList {
	p.nest()
	defer p.unnest()
	start, operators := p.index(), p.operators
	var elems []Expr
	for p.next(); p.kind() != closer; {
		p.operators = operators // a table may be of any length
		if elems = append(elems, p.initializer()); !p.accept(token.Comma) {
			break
		}
	}
	p.expect(closer)
	return &InitList{p.since(start), elems}
}
