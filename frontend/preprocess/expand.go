package preprocess

import (
	"slices"

	"github.com/goispc/goispc/frontend/token"
)

// A frame is a list of tokens that is read before whatever lies under it on the stack.
type frame struct {
	tokens []token.Token
	macro  *macro // whose expansion this is, or nil
	sealed bool   // reading stops at its end, with EOF
}

// raw returns the next token without expanding it.
func (p *preprocessor) raw() token.Token {
	for len(p.frames) > 0 {
		f := &p.frames[len(p.frames)-1]
		if len(f.tokens) > 0 {
			t := f.tokens[0]
			f.tokens = f.tokens[1:]
			return t
		}
		if f.sealed {
			return token.Token{}
		}
		p.pop()
	}
	return p.fromFile()
}

func (p *preprocessor) pop() {
	if m := p.frames[len(p.frames)-1].macro; m != nil {
		m.active = false
	}
	p.frames = p.frames[:len(p.frames)-1]
}

// unread makes t the next token again. EOF comes again by itself.
func (p *preprocessor) unread(t token.Token) {
	if t.Kind != token.EOF {
		p.frames = append(p.frames, frame{tokens: []token.Token{t}})
	}
}

// seal makes tokens the whole of the input, until unseal is called with the result.
func (p *preprocessor) seal(tokens []token.Token) (mark int) {
	p.frames = append(p.frames, frame{tokens: tokens, sealed: true})
	return len(p.frames) - 1
}

func (p *preprocessor) unseal(mark int) {
	for len(p.frames) > mark {
		p.pop()
	}
}

// next returns the next token that is left after expanding macros.
func (p *preprocessor) next() token.Token {
	var inherited token.Flags // from uses of macros, for the first token of the expansion or, if empty, after it
	for {
		t := p.raw()
		t.Flags |= inherited
		m := p.expandable(&t)
		switch {
		case m == nil:
			return t
		case m.dynamic != nil:
			p.nest(t.Span)
			result := m.dynamic(p, t)
			p.unnest()
			result.Span, result.Flags = t.Span, t.Flags
			return result
		case !p.expand(m, t):
			return t
		}
		inherited = t.Flags & (token.Spaced | token.LineStart)
	}
}

// expandable returns the macro that t may be a use of. A macro's name met inside
// its own expansion is marked, since it is not expanded later either.
func (p *preprocessor) expandable(t *token.Token) *macro {
	if !t.IsWord() || t.Has(token.Final) {
		return nil
	}
	m := p.macros[t.Text]
	if m != nil && m.active {
		t.Flags |= token.Final
		return nil
	}
	return m
}

// expandAll expands the macros in tokens, as if nothing came after them.
func (p *preprocessor) expandAll(tokens []token.Token) []token.Token {
	if !slices.ContainsFunc(tokens, func(t token.Token) bool { return t.IsWord() && p.macros[t.Text] != nil }) {
		return tokens
	}
	p.nest(tokens[0].Span)
	defer p.unnest()
	defer p.unseal(p.seal(tokens))
	var expanded []token.Token
	for t := p.next(); t.Kind != token.EOF; t = p.next() {
		expanded = append(expanded, t)
	}
	return expanded
}

// expand puts m's replacement in front of the input. It reports false if m needs arguments and has none.
func (p *preprocessor) expand(m *macro, name token.Token) bool {
	c := call{preprocessor: p, macro: m, use: name.Span}
	if m.functionLike {
		if !p.acceptLParen() {
			return false
		}
		if !c.readArguments() {
			return true
		}
	}
	tokens := c.replacement()
	m.active = true
	p.frames = append(p.frames, frame{tokens: tokens, macro: m})
	return true
}

func (p *preprocessor) acceptLParen() bool {
	if len(p.frames) == 0 && p.input().atDirective() {
		return false
	}
	t := p.raw()
	if t.Kind != token.LParen {
		p.unread(t)
	}
	return t.Kind == token.LParen
}

// readArguments reads up to the closing parenthesis, and reports whether the arguments fit the macro.
func (c *call) readArguments() bool {
	m := c.macro
	var arg []token.Token
	for depth := 1; depth > 0; {
		t := c.raw()
		if t.Kind == token.EOF {
			c.errorf(c.use, "the arguments of the macro %q are never closed", m.name.Text)
			return false
		}
		c.expandable(&t)
		c.spend(c.use, 1)
		depth += parenChange(t)
		if depth == 0 || depth == 1 && t.Kind == token.Comma && (!m.variadic || len(c.args) < len(m.params)-1) {
			c.args, arg = append(c.args, argument{written: arg}), nil
			c.use = c.use.To(t.Span)
		} else {
			t.Flags &^= token.LineStart
			arg = append(arg, t)
		}
	}
	switch {
	case len(m.params) == 0 && len(c.args) == 1 && len(c.args[0].written) == 0:
	case m.variadic && len(c.args) == len(m.params)-1:
		c.args, c.omitted = append(c.args, argument{}), true
	case len(c.args) != len(m.params):
		c.errorf(c.use, "the macro %q has %d parameters, but is given %d arguments", m.name.Text, len(m.params), len(c.args))
		return false
	}
	return true
}

// operand reads the tokens in parentheses after an operator such as _Pragma.
func (p *preprocessor) operand(operator token.Token) []token.Token {
	c := call{preprocessor: p, macro: &macro{name: operator, variadic: true, params: []string{variadicName}}, use: operator.Span}
	if !p.acceptLParen() || !c.readArguments() {
		return nil
	}
	return c.args[0].written
}
