package preprocess

import (
	"slices"
	"strings"

	"github.com/goispc/goispc/frontend/token"
)

// A macro is one definition.
type macro struct {
	name         token.Token
	functionLike bool
	variadic     bool // the last parameter takes the remaining arguments
	params       []string
	body         []token.Token
	paramAt      []int   // for each token of a function-like body, the parameter that it names, or -1
	dynamic      dynamic // set, alone, in a macro that the preprocessor computes
	active       bool    // its expansion is being read
}

const variadicName, variadicOption = "__VA_ARGS__", "__VA_OPT__"

// String spells the definition as it would follow #define.
func (m *macro) String() string {
	head := m.name.Text
	if m.functionLike {
		list := strings.Join(m.params, ",")
		if m.variadic {
			list = strings.TrimSuffix(list, variadicName) + "..."
		}
		head += "(" + list + ")"
	}
	return strings.TrimSuffix(head+" "+spellAsWritten(m.body), " ")
}

func (p *preprocessor) macroName(directive token.Token, operand []token.Token) (string, bool) {
	switch {
	case len(operand) == 0:
		p.errorf(directive.Span, "expected a macro's name after #%s", directive.Text)
	case !operand[0].IsWord() || operand[0].Text == "defined":
		p.errorf(operand[0].Span, "%s cannot be the name of a macro", operand[0].Describe())
	default:
		return operand[0].Text, true
	}
	return "", false
}

func (p *preprocessor) define(directive token.Token, operand []token.Token) {
	name, ok := p.macroName(directive, operand)
	if !ok {
		return
	}
	m := &macro{name: operand[0], body: operand[1:]}
	if len(m.body) > 0 && m.body[0].Kind == token.LParen && !m.body[0].Has(token.Spaced) && !p.readParams(m) {
		return
	}
	if !p.checkBody(m, m.body) {
		return
	}
	if old := p.macros[name]; old != nil && old.String() != m.String() {
		d := p.log.Warnf(m.name.Span, "the macro %q is defined again, differently", name)
		if old.dynamic == nil {
			d.Notef(old.name.Span, "it was defined here")
		}
	}
	if p.macros[name] = m; p.keepDefines {
		p.emit(token.Token{Kind: token.Directive, Text: "#define " + m.String(), Span: directive.Span})
	}
}

func (p *preprocessor) undefine(directive token.Token, operand []token.Token) {
	name, ok := p.macroName(directive, operand)
	if !ok {
		return
	}
	p.expectNothing(directive, operand[1:])
	if delete(p.macros, name); p.keepDefines {
		p.emit(token.Token{Kind: token.Directive, Text: "#undef " + name, Span: directive.Span})
	}
}

// readParams moves the parameter list from the start of m's body to its params.
func (p *preprocessor) readParams(m *macro) bool {
	end := slices.IndexFunc(m.body, func(t token.Token) bool { return t.Kind == token.RParen })
	if end < 0 {
		p.errorf(m.body[0].Span, "the macro's parameter list is never closed")
		return false
	}
	list := m.body[1 : end+1]
	m.functionLike, m.body = true, m.body[end+1:]
	numbers := map[string]int{} // from 1
	for len(list) > 1 || len(list) == 1 && len(m.params) > 0 {
		name, length := list[0].Text, 1
		switch {
		case list[0].Kind == token.Ellipsis:
			name, m.variadic = variadicName, true
		case !list[0].IsWord() || numbers[name] != 0:
			p.errorf(list[0].Span, "expected a new parameter name, found %s", list[0].Describe())
			return false
		case list[1].Kind == token.Ellipsis:
			length, m.variadic = 2, true
		}
		if after := list[length]; after.Kind != token.RParen && (after.Kind != token.Comma || m.variadic) {
			p.errorf(after.Span, `expected ")" after the macro's parameters, found %s`, after.Describe())
			return false
		}
		m.params, list = append(m.params, name), list[length+1:]
		numbers[name] = len(m.params)
	}
	for _, t := range m.body {
		m.paramAt = append(m.paramAt, numbers[t.Text]-1)
	}
	return true
}

// checkBody reports whether the operators in body, which is m's own or that of a __VA_OPT__, have their operands.
func (p *preprocessor) checkBody(m *macro, body []token.Token) bool {
	for i, t := range body {
		problem, rest := "", body[i+1:]
		switch {
		case t.Kind == token.HashHash && (i == 0 || len(rest) == 0):
			problem = "## needs a token on each side"
		case t.Kind == token.Hash && m.functionLike && (len(rest) == 0 || !m.isOption(rest[0]) && !slices.Contains(m.params, rest[0].Text)):
			problem = "# must be followed by a parameter of the macro"
		case !m.isOption(t):
		case len(body) < len(m.body) || closingParen(rest) < 0:
			problem = variadicOption + " needs parentheses, and cannot be nested"
		case !p.checkBody(m, rest[1:closingParen(rest)]):
			return false
		}
		if problem != "" {
			p.errorf(t.Span, "%s", problem)
			return false
		}
	}
	return true
}

func (m *macro) isOption(t token.Token) bool { return m.variadic && t.Text == variadicOption }

// closingParen returns the index of the match of the parenthesis that tokens start with, or -1.
func closingParen(tokens []token.Token) int {
	depth := 0
	for i, t := range tokens {
		if depth += parenChange(t); depth <= 0 {
			if i == 0 {
				break
			}
			return i
		}
	}
	return -1
}

func parenChange(t token.Token) int {
	switch t.Kind {
	case token.LParen:
		return 1
	case token.RParen:
		return -1
	default:
		return 0
	}
}
