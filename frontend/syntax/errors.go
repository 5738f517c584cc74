package syntax

import (
	"strconv"

	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/frontend/token"
)

// maxErrors is the number of syntax errors after which the parser gives up.
const maxErrors = 20

// The parser unwinds by panicking with one of these, once it has logged why.
type (
	mistake struct{} // abandons a statement or declaration; attempt catches it
	giveUp  struct{} // ends the parse; run catches it
)

// report logs an error that does not stop the parser from reading on. A second
// error at the same token is an echo of the first, and is dropped.
func (p *parser) report(at source.Span, format string, args ...any) {
	if p.lastError == p.index() {
		return
	}
	p.lastError = p.index()
	d := p.log.Errorf(at, format, args...)
	if p.errors++; p.errors == maxErrors {
		d.Notef(source.Span{}, "the rest of the file is not read after %d syntax errors", maxErrors)
		panic(giveUp{})
	}
}

// fail logs an error and abandons the current statement or declaration.
func (p *parser) fail(at source.Span, format string, args ...any) {
	p.report(at, format, args...)
	p.mistaken = true
	panic(mistake{})
}

// refuse logs that a limit is passed, and ends the parse.
func (p *parser) refuse(format string, limit int) {
	p.log.Errorf(p.peek(0).Span, format, limit)
	panic(giveUp{})
}

// failExpected fails because the next token is not what the grammar needs.
func (p *parser) failExpected(what string) {
	t := p.peek(0)
	switch {
	case t.Kind == token.Illegal:
		p.fail(t.Span, "%s", t.Problem())
	case t.Kind == token.Pragma:
		p.fail(t.Span, "#pragma %s must come just before a loop", t.Text)
	case t.Kind == token.EOF && p.index() > 0:
		t.Span = source.At(p.tokens[p.index()-1].Span.End)
	}
	p.fail(t.Span, "expected %s, found %s", what, t.Describe())
}

// failMissing fails for want of the token spelled text. A semicolon that is
// missing from the end of a line is reported there, and not on the line after.
func (p *parser) failMissing(text string) {
	if t := p.peek(0); text == ";" && t.Has(token.LineStart) && t.Kind != token.Illegal {
		last := p.tokens[p.index()-1]
		p.fail(source.At(last.Span.End), `expected ";" after %s`, last.Describe())
	}
	p.failExpected(strconv.Quote(text))
}

// attempt calls parse, which reads one statement or declaration. If that fails,
// attempt skips to where the next one probably starts.
func (p *parser) attempt(parse func()) {
	cursor, start, depth, mark := p.cursor, p.index(), p.depth, p.scope.open()
	defer func() {
		if !p.mistaken {
			return
		}
		_ = recover()
		cursor.LoadCheckpoint(p.cursor.MakeCheckpoint())
		p.cursor, p.depth, p.mistaken = cursor, depth, false
		p.scope.close(mark)
		p.skipRest(start)
	}()
	p.operators = 0
	parse()
}

// skipRest passes what is left of the construct that began at the index start:
// up to its semicolon or last brace, but not the brace of the block around it.
func (p *parser) skipRest(start int) {
	if p.kind() == token.EOF || p.index() == start && p.next().Kind == token.RBrace {
		return
	}
	// Semicolons inside the parentheses of a for do not end it.
	isFor := p.tokens[start].Kind == token.For || p.tokens[start].Kind == token.Cfor
	var open brackets
	for _, t := range p.tokens[start:p.index()] {
		open.count(t.Kind)
	}
	for p.kind() != token.EOF && (p.kind() != token.RBrace || open.braces > 0) {
		k := p.next().Kind
		open.count(k)
		ends := k == token.Semicolon && (!isFor || open.parens <= 0) || k == token.RBrace && !continuesAfterBrace(p.peek(0))
		if ends && open.braces <= 0 && p.kind() != token.Else {
			return
		}
	}
	if p.kind() == token.EOF {
		p.lastError = p.index() // the blocks left open are no further mistakes
	}
}

// continuesAfterBrace reports whether t, after a closing brace, is part of the same declaration.
func continuesAfterBrace(t token.Token) bool {
	return t.Kind == token.Semicolon || t.Kind == token.Comma || t.Kind == token.Ident && !t.Has(token.LineStart)
}

// brackets counts the brackets that are open.
type brackets struct{ parens, braces int }

func (b *brackets) count(k token.Kind) {
	switch k {
	case token.LParen:
		b.parens++
	case token.RParen:
		b.parens--
	case token.LBrace:
		b.braces++
	case token.RBrace:
		b.braces--
	default:
	}
}
