package preprocess

import (
	"strings"

	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/frontend/token"
)

// A call is one use of a macro.
type call struct {
	*preprocessor
	macro   *macro
	use     source.Span
	args    []argument
	omitted bool           // the variable arguments are left out, and not merely empty
	literal [1]token.Token // holds an ordinary token of the body, to spare a list for each
}

// An argument is expanded when first needed, which is never if it is only an operand of # or ##.
type argument struct {
	written, expanded []token.Token
	isExpanded        bool
}

func (c *call) expanded(param int) []token.Token {
	arg := &c.args[param]
	if !arg.isExpanded {
		arg.expanded, arg.isExpanded = c.expandAll(arg.written), true
	}
	return arg.expanded
}

// replacement returns the macro's body with the arguments put in, and # and ## applied.
func (c *call) replacement() []token.Token {
	tokens := c.substitute(0, len(c.macro.body))
	if len(tokens) > 0 {
		tokens[0].Flags &^= token.Spaced
	}
	return tokens
}

// substitute does the work of replacement for the part of the body from the index i up to end.
func (c *call) substitute(i, end int) []token.Token {
	body := c.macro.body
	out := make([]token.Token, 0, end-i)
	canPaste := false // the operand before a ## has left a token at the end of out
	for i < end {
		pasted := body[i].Kind == token.HashHash
		if pasted {
			i++
		}
		tokens, next := c.operandAt(i, pasted)
		c.spend(c.use, 1+len(tokens))
		start := len(out)
		switch {
		case pasted && c.isOptionalComma(i):
			if out = append(out, tokens...); len(tokens) == 0 && (c.omitted || len(c.args) == 1) {
				out = out[:start-1]
			}
		case pasted && canPaste && len(tokens) > 0:
			out = append(append(out[:start-1], c.paste(out[start-1], tokens[0])...), tokens[1:]...)
		case len(tokens) > 0:
			out = append(out, tokens...)
			out[start].Flags = out[start].Flags&^token.Spaced | body[i].Flags&token.Spaced
		}
		canPaste = len(out) > 0 && (len(tokens) > 0 || pasted && canPaste)
		i = next
	}
	return out
}

// isOptionalComma reports whether the body has ", ## __VA_ARGS__" up to the
// index i: GNU's way to write a comma that goes away with the arguments.
func (c *call) isOptionalComma(i int) bool {
	m := c.macro
	return m.variadic && m.paramAt[i] == len(m.params)-1 && m.body[i-2].Kind == token.Comma
}

// operandAt returns what the body's token at the index i stands for, and the index of the next.
func (c *call) operandAt(i int, pasted bool) (tokens []token.Token, next int) {
	m := c.macro
	switch t := m.body[i]; {
	case m.functionLike && t.Kind == token.Hash:
		tokens, next = c.operandAt(i+1, true)
		return []token.Token{c.stringize(tokens)}, next
	case m.isOption(t):
		end := i + 1 + closingParen(m.body[i+1:])
		if len(c.expanded(len(m.params)-1)) > 0 {
			tokens = c.substitute(i+2, end)
		}
		return tokens, end + 1
	case !m.functionLike || m.paramAt[i] < 0:
		t.Span = c.use
		c.literal[0] = t
		return c.literal[:], i + 1
	case pasted || i+1 < len(m.body) && m.body[i+1].Kind == token.HashHash:
		return c.args[m.paramAt[i]].written, i + 1
	default:
		return c.expanded(m.paramAt[i]), i + 1
	}
}

// bytesPerToken is how much of the text that # and ## make counts as one token towards the limits.
const bytesPerToken = 8

func (c *call) stringize(tokens []token.Token) token.Token {
	var b strings.Builder
	for i, t := range tokens {
		c.spend(c.use, 1+len(t.Text)/bytesPerToken)
		if i > 0 && t.Has(token.Spaced) {
			b.WriteByte(' ')
		}
		b.WriteString(t.Text)
	}
	return token.Token{Kind: token.String, Text: token.Quote(b.String()), Span: c.use}
}

// paste joins two tokens into one, or reports that they make none and returns both.
func (c *call) paste(left, right token.Token) []token.Token {
	text := left.Text + right.Text
	c.spend(c.use, len(text)/bytesPerToken)
	scanner := token.NewScanner(text, source.NoPos)
	t := scanner.Next()
	if t.Text != text || t.Kind == token.Illegal {
		c.errorf(c.use, "pasting %s and %s does not give one token", left.Describe(), right.Describe())
		return []token.Token{left, right}
	}
	t.Span, t.Flags = c.use, left.Flags&token.Spaced
	return []token.Token{t}
}
