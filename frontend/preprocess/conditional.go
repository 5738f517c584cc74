package preprocess

import (
	"strings"

	"github.com/goispc/goispc/frontend/token"
)

// A condition is an #if whose #endif has not come yet.
type condition struct {
	opener  token.Token
	taken   bool // one of its groups has been chosen
	hadElse bool
}

func (p *preprocessor) beginCondition(directive token.Token, operand []token.Token) {
	in := p.input()
	in.conditions = append(in.conditions, condition{opener: directive})
	p.chooseGroup(directive, operand)
}

func (p *preprocessor) alternative(directive token.Token, operand []token.Token) {
	c := p.innermostCondition(directive)
	if c == nil {
		return
	}
	if c.hadElse {
		p.errorf(directive.Span, "#%s cannot follow #else", directive.Text)
	}
	c.hadElse = directive.Text == "else"
	p.chooseGroup(directive, operand)
}

func (p *preprocessor) endCondition(directive token.Token, operand []token.Token) {
	if in := p.input(); p.innermostCondition(directive) != nil {
		in.conditions = in.conditions[:len(in.conditions)-1]
		p.expectNothing(directive, operand)
	}
}

func (p *preprocessor) innermostCondition(directive token.Token) *condition {
	open := p.input().conditions
	if len(open) == 0 {
		p.errorf(directive.Span, "this #%s has no #if", directive.Text)
		return nil
	}
	return &open[len(open)-1]
}

// chooseGroup skips the lines after directive, unless they are the first whose condition holds.
func (p *preprocessor) chooseGroup(directive token.Token, operand []token.Token) {
	if c := p.innermostCondition(directive); !c.taken && p.holds(directive, operand) {
		c.taken = true
	} else {
		p.skipGroup(directive)
	}
}

func (p *preprocessor) holds(directive token.Token, operand []token.Token) bool {
	switch directive.Text {
	case "else":
		p.expectNothing(directive, operand)
		return true
	case "if", "elif":
		return p.evaluate(directive, operand)
	}
	name, ok := p.macroName(directive, operand)
	if !ok {
		return false
	}
	p.expectNothing(directive, operand[1:])
	return (p.macros[name] == nil) == strings.HasSuffix(directive.Text, "ndef")
}

// skipGroup moves to the next directive of the innermost condition. It
// remembers the place, so including a guarded header again costs nothing.
func (p *preprocessor) skipGroup(directive token.Token) {
	r := &p.input().reader
	if end, ok := p.skips[directive.Span.Start]; ok {
		*r = end
		return
	}
	for depth := 0; r.ahead.Kind != token.EOF; r.take() {
		if !r.atDirective() {
			continue
		}
		scanner := r.scanner
		if name := scanner.Next(); !name.Has(token.LineStart) {
			change, belongs := nestingChange(name.Text)
			if belongs && depth == 0 {
				break
			}
			depth += change
		}
	}
	p.skips[directive.Span.Start] = *r
}

// nestingChange returns how a directive changes the number of open conditions,
// and whether it belongs to the one that is open before it.
func nestingChange(directive string) (change int, belongs bool) {
	switch directive {
	case "if", "ifdef", "ifndef":
		return 1, false
	case "elif", "elifdef", "elifndef", "else":
		return 0, true
	case "endif":
		return -1, true
	default:
		return 0, false
	}
}
