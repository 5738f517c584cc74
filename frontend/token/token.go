package token

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/goispc/goispc/frontend/source"
)

// A Token is one word, literal or operator.
type Token struct {
	Text string // as written, less line continuations
	// Span is where the token was written; for one from a macro's body, where the macro was used.
	Span  source.Span
	Kind  Kind
	Flags Flags
}

// Flags say what the preprocessor needs to know of a token's surroundings.
type Flags uint8

// The flags of a token.
const (
	Spaced    Flags = 1 << iota // white space or a comment comes before it
	LineStart                   // it is the first on its line
	Final                       // it is never expanded, having named a macro inside that macro
)

// Has reports whether t has the flag.
func (t Token) Has(flag Flags) bool { return t.Flags&flag != 0 }

// IsWord reports whether t is an identifier to the preprocessor, which knows no keywords.
func (t Token) IsWord() bool { return t.Kind == Ident || t.Kind.IsKeyword() }

// Describe names t for a message.
func (t Token) Describe() string {
	switch t.Kind {
	case EOF, Pragma:
		return t.Kind.String()
	case String:
		return "a string"
	default:
		return fmt.Sprintf("%.40q", t.Text)
	}
}

// Problem says what is wrong with an Illegal token.
func (t Token) Problem() string {
	switch r, size := utf8.DecodeRuneInString(t.Text); {
	case r == '/':
		return "this comment is never closed"
	case r == '"':
		return "this string is not closed before the end of the line"
	case r == '\'':
		return "this quote is not closed before the end of the line"
	case r == utf8.RuneError && size == 1:
		return fmt.Sprintf("illegal byte 0x%02x", t.Text[0])
	case unicode.IsSpace(r):
		return fmt.Sprintf("illegal character %U, a no-break or other special space; write a plain one", r)
	default:
		return fmt.Sprintf("illegal character %#U", r)
	}
}

// NeedsSpace reports whether a space goes between two tokens that are written out in turn.
func NeedsSpace(a, b Token) bool {
	if b.Has(Spaced) {
		return true
	}
	s := Scanner{text: a.Text + b.Text}
	return s.Next().Text != a.Text
}

// aliases are the second spellings of keywords and operators.
var aliases = map[string]Kind{
	"int32": Int32, "uint32": Uint32, "cbreak": Break, "ccontinue": Continue, "creturn": Return,
	"<%": LBrace, "%>": RBrace, "<:": LBracket, ":>": RBracket,
}

// A spelled is one way to write a keyword or operator.
type spelled struct {
	text string
	kind Kind
}

// byFirstByte lists the keywords and operators that start with each byte.
var byFirstByte = func() (table [utf8.RuneSelf][]spelled) {
	add := func(text string, k Kind) { table[text[0]] = append(table[text[0]], spelled{text, k}) }
	for k := Add; k < numKinds; k++ {
		add(spellings[k], k)
	}
	for text, k := range aliases {
		add(text, k)
	}
	return table
}()

// classify returns the kind of a word.
func classify(word string) Kind {
	for _, s := range byFirstByte[word[0]] {
		if s.text == word {
			return s.kind
		}
	}
	return Ident
}

// operatorAt returns the longest operator that text starts with, or else one Illegal character.
func operatorAt(text string) (kind Kind, length int) {
	if text[0] >= utf8.RuneSelf {
		_, length = utf8.DecodeRuneInString(text)
		return Illegal, length
	}
	kind = Illegal
	for _, s := range byFirstByte[text[0]] {
		if len(s.text) > length && strings.HasPrefix(text, s.text) {
			kind, length = s.kind, len(s.text)
		}
	}
	return kind, max(length, 1)
}
