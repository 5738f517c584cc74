package preprocess

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/frontend/token"
)

// A Silence is a line that "#pragma ignore warning" comes before.
type Silence struct {
	Span            source.Span
	PerformanceOnly bool
}

// Silenced reports whether a pragma asks that d not be shown.
func (r *Result) Silenced(d *source.Diagnostic) bool {
	return d.Severity != source.Error && slices.ContainsFunc(r.Silences, func(s Silence) bool {
		return s.Span.Start <= d.Span.Start && d.Span.Start < s.Span.End && (!s.PerformanceOnly || d.Severity == source.Performance)
	})
}

// pragmaOperator expands _Pragma("text").
func (p *preprocessor) pragmaOperator(use token.Token) token.Token {
	operand := p.expandAll(p.operand(use))
	if len(operand) != 1 || operand[0].Kind != token.String {
		p.errorf(use.Span, "_Pragma takes one string in parentheses")
		return token.Token{Kind: token.Pragma}
	}
	quoted := operand[0].Text
	return token.Token{Kind: token.Pragma, Text: strings.NewReplacer(`\"`, `"`, `\\`, `\`).Replace(quoted[1 : len(quoted)-1])}
}

// pragma acts on a Pragma token that has come through expansion. The parser
// gets only those about unrolling, as "nounroll", "unroll" or "unroll N".
func (p *preprocessor) pragma(t token.Token) {
	words := token.Scan(t.Text, source.NoPos)
	for i := range words {
		words[i].Span = t.Span
	}
	switch name, operand := words[0].Text, words[min(1, len(words)-1):len(words)-1]; {
	case name == "":
	case name == "once":
		file := p.input().file
		p.once[file.Text] = append(p.once[file.Text], file.location)
	case name == "push_macro", name == "pop_macro":
		p.stackMacro(t, name, unparenthesize(operand))
	case name == "message":
		p.log.Warnf(t.Span, "#pragma message %s", spellAsWritten(p.expandAll(unparenthesize(operand))))
	case name == "unroll", name == "nounroll":
		p.unroll(t, name, p.expandAll(operand))
	case p.verbatim:
		p.emit(t)
	case name == "ignore" && len(operand) > 0 && operand[0].Text == "warning":
		p.ignoreWarning(t, operand[1:])
	default:
		p.log.Warnf(t.Span, "the unknown #pragma %.40s is ignored", name)
	}
}

// unparenthesize takes pairs of parentheses off the ends of tokens.
func unparenthesize(tokens []token.Token) []token.Token {
	for len(tokens) > 1 && tokens[0].Kind == token.LParen && tokens[len(tokens)-1].Kind == token.RParen {
		tokens = tokens[1 : len(tokens)-1]
	}
	return tokens
}

func (p *preprocessor) unroll(t token.Token, name string, operand []token.Token) {
	t.Text = name
	switch count := unparenthesize(operand); {
	case len(count) == 0:
	case name == "nounroll":
		p.log.Warnf(t.Span, "the rest of this #pragma nounroll is ignored")
	case count[0].Kind == token.LParen && closingParen(count) < 0:
		p.errorf(t.Span, `expected ")" at the end of this #pragma unroll`)
	case len(count) > 1 || count[0].Kind != token.Number:
		p.log.Warnf(t.Span, "this #pragma unroll is ignored, as its count is not a plain number")
		return
	default:
		n, err := count[0].Integer()
		if err != nil || n.Value == 0 || n.Value > math.MaxInt32 {
			p.errorf(t.Span, "the count of #pragma unroll must be a positive 32-bit integer")
		}
		t.Text += " " + strconv.FormatUint(n.Value, 10)
	}
	p.emit(t)
}

func (p *preprocessor) ignoreWarning(t token.Token, operand []token.Token) {
	which := strings.ReplaceAll(spellAsWritten(operand), " ", "")
	if which != "" && which != "(all)" && which != "(perf)" {
		p.errorf(t.Span, "#pragma ignore warning takes (all), (perf) or nothing")
		return
	}
	file := p.files.File(t.Span.End)
	start := file.NextLine(t.Span.End)
	p.result.Silences = append(p.result.Silences, Silence{source.Span{Start: start, End: file.NextLine(start)}, which == "(perf)"})
}

// stackMacro saves a macro's definition for push_macro, and restores it for pop_macro.
func (p *preprocessor) stackMacro(t token.Token, pragma string, operand []token.Token) {
	if len(operand) != 1 || operand[0].Kind != token.String {
		p.errorf(t.Span, "#pragma %s takes a macro's name as a string", pragma)
		return
	}
	name := strings.Trim(operand[0].Text, `"`)
	if stack := p.pushed[name]; pragma == "push_macro" {
		p.pushed[name] = append(stack, p.macros[name])
	} else if top := len(stack) - 1; top >= 0 {
		p.macros[name], p.pushed[name] = stack[top], stack[:top]
	}
}
