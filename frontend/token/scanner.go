package token

import (
	"sort"
	"strings"

	"github.com/goispc/goispc/frontend/source"
)

// A Scanner cuts text into tokens. It never fails: what is no token comes out as
// Illegal, which is an error only if it reaches the parser. A copy of a Scanner
// resumes from the same place.
type Scanner struct {
	text    string // without line continuations
	offset  int
	base    source.Pos
	splices []splice
}

// A splice is a place where a backslash and a line end were taken out.
type splice struct {
	offset  int // in the remaining text
	removed int // bytes taken out up to here, in all
}

// NewScanner returns a scanner of text, whose first byte has the position base.
func NewScanner(text string, base source.Pos) Scanner {
	s := Scanner{text: text, base: base}
	var joined strings.Builder
	copied := 0
	for at := 0; ; at++ {
		next := strings.IndexByte(text[at:], '\\')
		if next < 0 {
			break
		}
		at += next
		if n := continuationLength(text[at:]); n > 0 {
			joined.WriteString(text[copied:at])
			copied = at + n
			s.splices = append(s.splices, splice{joined.Len(), copied - joined.Len()})
		}
	}
	if copied > 0 {
		s.text = joined.String() + text[copied:]
	}
	return s
}

// continuationLength measures the backslash that text starts with and the line
// end after it, or returns 0 if the line goes on. Blanks may come between them.
func continuationLength(text string) int {
	rest := strings.TrimLeft(text[1:], " \t")
	for _, end := range [...]string{"\n", "\r\n", "\r"} {
		if strings.HasPrefix(rest, end) {
			return len(text) - len(rest) + len(end)
		}
	}
	return 0
}

// Scan returns all the tokens of text, ending with EOF.
func Scan(text string, base source.Pos) []Token {
	s := NewScanner(text, base)
	tokens := make([]Token, 0, len(text)/3+2)
	for {
		t := s.Next()
		if tokens = append(tokens, t); t.Kind == EOF {
			return tokens
		}
	}
}

// Next returns the next token, and EOF from the end of the text on.
func (s *Scanner) Next() Token {
	flags := s.skipSpace()
	start := s.offset
	if start == len(s.text) {
		return Token{Span: source.At(s.pos(start)), Kind: EOF, Flags: flags | LineStart}
	}
	kind, length := measure(s.text[start:])
	s.offset += length
	return Token{s.text[start:s.offset], source.Span{Start: s.pos(start), End: s.pos(s.offset-1) + 1}, kind, flags}
}

func (s *Scanner) pos(offset int) source.Pos {
	if i := sort.Search(len(s.splices), func(i int) bool { return s.splices[i].offset > offset }); i > 0 {
		offset += s.splices[i-1].removed
	}
	return s.base + source.Pos(offset)
}

// skipSpace passes white space and comments, and returns the next token's flags.
func (s *Scanner) skipSpace() (flags Flags) {
	if s.offset == 0 {
		flags = LineStart
	}
	for ; s.offset < len(s.text); flags |= Spaced {
		switch s.text[s.offset] {
		case ' ', '\t', '\f', '\v':
			s.offset++
		case '\n', '\r':
			flags |= LineStart
			s.offset++
		case '/':
			n := commentLength(s.text[s.offset:])
			if n == 0 {
				return flags
			}
			s.offset += n
		default:
			return flags
		}
	}
	return flags
}

// commentLength returns 0 unless text starts with a complete comment.
func commentLength(text string) int {
	if strings.HasPrefix(text, "//") {
		if end := strings.IndexAny(text, "\r\n"); end >= 0 {
			return end
		}
		return len(text)
	}
	if strings.HasPrefix(text, "/*") {
		if end := strings.Index(text[2:], "*/"); end >= 0 {
			return end + len("/**/")
		}
	}
	return 0
}

// measure returns the kind and length of the token that text starts with.
func measure(text string) (Kind, int) {
	switch c := text[0]; {
	case isLetter(c):
		n := wordLength(text)
		return classify(text[:n]), n
	case isDigit(c), c == '.' && len(text) > 1 && isDigit(text[1]):
		return Number, numberLength(text)
	case c == '"':
		return measureQuoted(text, String)
	case c == '\'':
		return measureQuoted(text, Char)
	case strings.HasPrefix(text, "@llvm."):
		n := 1
		for n < len(text) && (isLetter(text[n]) || isDigit(text[n]) || text[n] == '.') {
			n++
		}
		return Intrinsic, n
	case strings.HasPrefix(text, "/*"):
		return Illegal, len(text)
	default:
		return operatorAt(text)
	}
}

func isLetter(c byte) bool { return 'a' <= lower(c) && lower(c) <= 'z' || c == '_' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func lower(c byte) byte    { return c | 0x20 }

func isHex(number string) bool { return len(number) > 1 && number[0] == '0' && lower(number[1]) == 'x' }

func wordLength(text string) int {
	n := 0
	for n < len(text) && (isLetter(text[n]) || isDigit(text[n])) {
		n++
	}
	return n
}

func digitsLength(text string) int {
	n := 0
	for n < len(text) && isDigit(text[n]) {
		n++
	}
	return n
}

// numberLength measures a preprocessing number. Unlike C's, it stops at an
// ellipsis (0...N), and at a sign that starts no exponent (0xe+1).
func numberLength(text string) int {
	n := 1
	for ; n < len(text); n++ {
		switch c := text[n]; {
		case isLetter(c) || isDigit(c):
		case c == '.' && !strings.HasPrefix(text[n:], "..."):
		case (c == '+' || c == '-') && signsExponent(text, n):
		default:
			return n
		}
	}
	return n
}

// signsExponent reports whether the sign at number[at] belongs to the number.
// A d is an exponent in 1.0d-3, but a suffix in 1.0d-x and 1.0d-3.0d.
func signsExponent(number string, at int) bool {
	switch before, after := lower(number[at-1]), number[at+1:]; {
	case isHex(number):
		return before == 'p'
	case before == 'd':
		digits := digitsLength(after)
		return digits > 0 && digits == wordLength(after) && !strings.HasPrefix(after[digits:], ".") &&
			!strings.ContainsAny(number[:at], "eE+-")
	default:
		return before == 'e'
	}
}

// measureQuoted measures a string or character. One left open takes the rest of its line.
func measureQuoted(text string, kind Kind) (Kind, int) {
	escaped := false
	for n := 1; n < len(text); n++ {
		c := text[n]
		if c == '\n' || c == '\r' {
			return Illegal, n
		}
		if c == text[0] && !escaped {
			return kind, n + 1
		}
		escaped = c == '\\' && !escaped
	}
	return Illegal, len(text)
}
