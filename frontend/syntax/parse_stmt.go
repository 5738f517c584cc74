package syntax

import (
	"strconv"
	"strings"

	"github.com/goispc/goispc/frontend/token"
)

func (p *parser) block() *Block {
	start, mark := p.index(), p.scope.open()
	p.expect(token.LBrace)
	var stmts []Stmt
	for p.insideBraces(start) {
		p.attempt(func() {
			if p.atLabel() {
				stmts = append(stmts, p.label())
			} else {
				stmts = append(stmts, p.statement())
			}
		})
	}
	p.next()
	p.scope.close(mark)
	return &Block{p.since(start), stmts}
}

// insideBraces reports whether more comes before the match of the brace at the index open.
func (p *parser) insideBraces(open int) bool {
	if p.kind() == token.EOF {
		p.fail(p.tokens[open].Span, `this "{" is never closed`)
	}
	return p.kind() != token.RBrace
}

func (p *parser) atLabel() bool {
	k := p.kind()
	return k == token.Case || k == token.Default || k == token.Ident && p.peek(1).Kind == token.Colon
}

func (p *parser) label() Stmt {
	start := p.index()
	if p.kind() == token.Ident {
		name := p.name()
		p.expect(token.Colon)
		return &Label{p.since(start), name}
	}
	r := p.grammar.caseLabel.parse(p)
	return &Case{p.since(start), r.Value}
}

// substatement parses the body of an if, switch or loop, with any labels before it.
func (p *parser) substatement() Stmt {
	start := p.index()
	defer p.scope.close(p.scope.open())
	var labels []Stmt
	for p.atLabel() {
		labels = append(labels, p.label())
	}
	stmt := p.statement()
	if labels == nil {
		return stmt
	}
	return &Block{p.since(start), append(labels, stmt)}
}

func (p *parser) statement() Stmt {
	p.nest()
	defer p.unnest()
	p.operators = 0
	start := p.index()
	switch p.kind() {
	case token.LBrace:
		return p.block()
	case token.Semicolon:
		return &Empty{Extent{p.next().Span}}
	case token.If, token.Cif:
		r := p.grammar.ifStmt.parse(p)
		return &If{p.since(start), r.Coherent, r.Cond, r.Then, r.Else}
	case token.Switch:
		r := p.grammar.switchStmt.parse(p)
		return &Switch{p.since(start), r.Tag, r.Body}
	case token.Pragma:
		return p.loop(p.unrollPragma())
	case token.Break, token.Continue, token.Goto, token.Return:
		return p.jump()
	case token.Sync:
		p.next()
		p.expect(token.Semicolon)
		return &Sync{p.since(start)}
	case token.Delete:
		r := p.grammar.deleteStmt.parse(p)
		return &Delete{p.since(start), r.X}
	case token.Print:
		return p.print()
	case token.Assert:
		r := p.grammar.assert.parse(p)
		return &Assert{p.since(start), r.Text.get(), r.Cond}
	default:
	}
	switch {
	case p.atLoop():
		return p.loop(Unroll{})
	case p.kind() == token.Unmasked && p.peek(1).Kind == token.LBrace:
		p.next()
		body := p.block()
		return &UnmaskedBlock{p.since(start), body}
	default:
		return p.simpleStatement()
	}
}

// simpleStatement parses a declaration or an expression, and its semicolon.
func (p *parser) simpleStatement() Stmt {
	start := p.index()
	if p.atDeclaration() {
		decl := p.localDecl()
		return &DeclStmt{decl.Extent, decl}
	}
	x := p.expression()
	p.expect(token.Semicolon)
	return &ExprStmt{p.since(start), x}
}

func (p *parser) jump() Stmt {
	start, t := p.index(), p.peek(0)
	if t.Text != t.Kind.String() {
		p.log.Warnf(t.Span, "%q is deprecated; write %q", t.Text, t.Kind)
	}
	if t.Kind == token.Return {
		r := p.grammar.returnStmt.parse(p)
		return &Return{p.since(start), r.X}
	}
	r := p.grammar.branch.parse(p)
	return &Branch{p.since(start), t.Kind, optional[*Ident](r.Label)}
}

func (p *parser) print() Stmt {
	start := p.index()
	r := p.grammar.print.parse(p)
	stmt := &Print{Extent: p.since(start), Format: r.Format.get()}
	for _, arg := range r.Args {
		stmt.Args = append(stmt.Args, arg)
	}
	return stmt
}

func (p *parser) atLoop() bool { return token.For <= p.kind() && p.kind() <= token.ForeachUnique }

// unrollPragma reads a pragma, which the preprocessor has reduced to
// "nounroll", "unroll" or "unroll N", and makes sure that a loop follows.
func (p *parser) unrollPragma() Unroll {
	t := p.next()
	name, count, _ := strings.Cut(t.Text, " ")
	if p.kind() == token.Pragma {
		p.fail(p.peek(0).Span, "a loop may have only one #pragma unroll or nounroll")
	} else if !p.atLoop() {
		p.fail(t.Span, "#pragma %s must come just before a loop", name)
	}
	if n, err := strconv.Atoi(count); err == nil {
		return Unroll{UnrollCount, n}
	}
	if name == "nounroll" {
		return Unroll{Mode: UnrollNever}
	}
	return Unroll{Mode: UnrollFully}
}

func (p *parser) loop(unroll Unroll) Stmt {
	start := p.index()
	defer p.scope.close(p.scope.open())
	switch p.kind() {
	case token.For, token.Cfor:
		r := p.grammar.forStmt.parse(p)
		return &For{p.since(start), r.Coherent, unroll, r.Init, r.Cond, r.Post, r.Body}
	case token.While, token.Cwhile:
		r := p.grammar.whileStmt.parse(p)
		return &For{Extent: p.since(start), Coherent: r.Coherent, Unroll: unroll, Cond: r.Cond, Body: r.Body}
	case token.Do, token.Cdo:
		r := p.grammar.doStmt.parse(p)
		return &Do{p.since(start), r.Coherent, unroll, r.Body, r.Cond}
	case token.ForeachActive:
		r := p.grammar.foreachActive.parse(p)
		return &ForeachActive{p.since(start), unroll, r.Name.get(), r.Body}
	case token.ForeachUnique:
		r := p.grammar.foreachUnique.parse(p)
		return &ForeachUnique{p.since(start), unroll, r.Name.get(), r.X, r.Body}
	default:
		r := p.grammar.foreach.parse(p)
		loop := &Foreach{Extent: p.since(start), Tiled: r.Tiled, Unroll: unroll, Body: r.Body}
		for _, d := range r.Dimensions {
			name := d.Name.get()
			loop.Dimensions = append(loop.Dimensions, &Dimension{Extent{name.At.To(d.End.Span())}, name, d.Start, d.End})
		}
		return loop
	}
}
