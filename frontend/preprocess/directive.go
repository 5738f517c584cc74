package preprocess

import (
	"strconv"
	"strings"

	"github.com/goispc/goispc/frontend/token"
)

// directive carries out the directive that comes next in the file. A #pragma is
// returned as a token instead, so that it keeps its place among macro arguments.
func (p *preprocessor) directive() (pragma token.Token, isPragma bool) {
	in := p.input()
	hash := in.take()
	line := in.restOfLine()
	p.spentOnUse = 0
	if p.spend(hash.Span, 1+len(line)); len(line) == 0 {
		return hash, false
	}
	name, operand := line[0], line[1:]
	if last := line[len(line)-1]; last.Kind == token.Illegal && last.Text[0] == '/' {
		p.fatalf(name.Span, "a comment in this directive is never closed")
	}
	switch {
	case name.Text == "pragma":
		span := hash.Span.To(line[len(line)-1].Span)
		return token.Token{Kind: token.Pragma, Text: spellAsWritten(operand), Span: span, Flags: token.LineStart}, true
	case name.Text == "line":
		p.line(name, p.expandAll(operand), line)
	case name.Kind == token.Number:
		p.line(name, line[:min(2, len(line))], line) // a marker from a preprocessor, whose flags mean nothing here
	case p.config.Disabled:
		p.errorf(hash.Span.To(name.Span), "#%.40s needs the preprocessor, which is turned off", name.Text)
	default:
		p.dispatch(name, operand)
	}
	return hash, false
}

func (p *preprocessor) dispatch(name token.Token, operand []token.Token) {
	switch name.Text {
	case "define":
		p.define(name, operand)
	case "undef":
		p.undefine(name, operand)
	case "include", "include_next":
		p.include(name, operand)
	case "if", "ifdef", "ifndef":
		p.beginCondition(name, operand)
	case "elif", "elifdef", "elifndef", "else":
		p.alternative(name, operand)
	case "endif":
		p.endCondition(name, operand)
	case "error":
		p.errorf(name.Span, "#error %s", spellAsWritten(operand))
	case "warning":
		p.log.Warnf(name.Span, "#warning %s", spellAsWritten(operand))
	default:
		p.errorf(name.Span, "unknown directive %s", name.Describe())
	}
}

// expectNothing warns of extra tokens at the end of a directive.
func (p *preprocessor) expectNothing(directive token.Token, rest []token.Token) {
	if len(rest) > 0 {
		p.log.Warnf(rest[0].Span, "the rest of this #%s is ignored", directive.Text)
	}
}

// line renumbers the lines after a #line directive, whose tokens are written.
func (p *preprocessor) line(directive token.Token, operand, written []token.Token) {
	if len(operand) == 0 || len(operand) > 1 && operand[1].Kind != token.String {
		p.errorf(directive.Span, `expected a line number, and perhaps a "file", after #line`)
		return
	}
	number, err := strconv.ParseUint(operand[0].Text, 10, 31)
	if err != nil {
		p.errorf(operand[0].Span, "%s is not a line number", operand[0].Describe())
		return
	}
	file := p.input().file
	name := file.Position(directive.Span.Start).File
	if len(operand) > 1 {
		p.expectNothing(directive, operand[2:])
		if name, err = token.Unquote(operand[1].Text); err != nil {
			p.errorf(operand[1].Span, "%v", err)
		}
	}
	file.Renumber(file.NextLine(written[len(written)-1].Span.End), name, int(number))
}

// spellAsWritten joins tokens, with a space only where the source has white space.
func spellAsWritten(tokens []token.Token) string {
	var b strings.Builder
	for i, t := range tokens {
		if i > 0 && t.Has(token.Spaced) {
			b.WriteByte(' ')
		}
		b.WriteString(t.Text)
	}
	return b.String()
}
