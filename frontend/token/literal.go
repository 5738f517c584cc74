package token

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"
)

// An Integer is a decoded integer literal. Its type follows from these facts and the target.
type Integer struct {
	Value    uint64 // with a k, M or G suffix applied
	Unsigned bool   // the suffix has u
	Longs    int    // how many times the suffix has l: 0, 1 or 2
}

// A Real is a decoded floating-point literal.
type Real struct {
	Value float64 // rounded to 32 bits already if Bits is 32; for 16, the nearest float64
	Bits  int     // 16, 32 or 64, as the suffix says
}

// IsReal reports whether t is meant as a floating-point literal.
func (t Token) IsReal() bool {
	marks := ".eEdDfF"
	if isHex(t.Text) {
		marks = ".pP"
	}
	return t.Kind == Number && strings.ContainsAny(t.Text, marks)
}

var integerSuffixes = []string{"", "u", "l", "ul", "lu", "ll", "ull", "llu"}

// Integer decodes a Char, or a decimal, octal, hexadecimal or binary Number.
func (t Token) Integer() (Integer, error) {
	text := t.Text
	if t.Kind == Char {
		return parseChar(text)
	}
	digits := strings.TrimRight(text, "uUlL")
	suffix := strings.ToLower(text[len(digits):])
	scale := uint64(1)
	if power := strings.IndexByte("kMG", digits[len(digits)-1]) + 1; power > 0 {
		digits, scale = digits[:len(digits)-1], 1<<(10*power)
	}
	value, err := strconv.ParseUint(digits, 0, 64)
	excess, value := bits.Mul64(value, scale)
	switch {
	case errors.Is(err, strconv.ErrSyntax), strings.ContainsAny(digits, "_oO"), !slices.Contains(integerSuffixes, suffix):
		return Integer{}, malformed(text)
	case err != nil, excess != 0:
		return Integer{}, fmt.Errorf("the integer %.40s does not fit in 64 bits", text)
	}
	return Integer{value, strings.Contains(suffix, "u"), strings.Count(suffix, "l")}, nil
}

var realSuffixes = []struct {
	text string
	bits int
}{{"f16", 16}, {"f", 32}, {"d", 64}}

// Real decodes a decimal or hexadecimal floating-point Number. One that is too large is infinite.
func (t Token) Real() (Real, error) {
	text := t.Text
	digits, size := strings.ToLower(text), 0
	for _, suffix := range realSuffixes {
		if rest, ok := strings.CutSuffix(digits, suffix.text); ok {
			digits, size = rest, suffix.bits
			break
		}
	}
	switch {
	case size == 0 && !isHex(digits) && strings.Contains(digits, "d"):
		digits, size = strings.Replace(digits, "d", "e", 1), 64 // 1.5d3, as in Fortran
	case size == 0:
		size = 32
	case size != 32 && digitsLength(digits) == len(digits):
		return Real{}, fmt.Errorf("the floating-point number %.40s needs a decimal point", text)
	}
	precision := 64
	if size == 32 {
		precision = 32
	}
	value, err := strconv.ParseFloat(digits, precision)
	if errors.Is(err, strconv.ErrSyntax) || strings.Contains(digits, "_") {
		return Real{}, malformed(text)
	}
	return Real{value, size}, nil
}

func malformed(number string) error { return fmt.Errorf("%.40q is not a valid number", number) }

// parseChar decodes a character literal, which stands for the value of its one byte.
func parseChar(text string) (Integer, error) {
	value, err := Unquote(text)
	if err != nil {
		return Integer{}, err
	}
	if len(value) != 1 {
		return Integer{}, errors.New("a character literal must hold exactly one byte")
	}
	return Integer{Value: uint64(value[0])}, nil
}

// Unquote decodes the text of a String or Char. Bytes outside escapes are kept, whatever their encoding.
func Unquote(text string) (string, error) {
	var b strings.Builder
	for rest := text[1 : len(text)-1]; ; {
		plain, escape, found := strings.Cut(rest, `\`)
		b.WriteString(plain)
		if !found {
			return b.String(), nil
		}
		value, length := decodeEscape(escape)
		if length == 0 {
			return "", fmt.Errorf("invalid escape sequence after a backslash: %.1q", escape)
		}
		b.WriteByte(value)
		rest = escape[length:]
	}
}

// decodeEscape decodes what follows a backslash. The length is 0 if that is no escape.
func decodeEscape(text string) (value byte, length int) {
	const letters, meanings = `abfnrtv\'"?`, "\a\b\f\n\r\t\v\\'\"?"
	if i := strings.IndexByte(letters, text[0]); i >= 0 {
		return meanings[i], 1
	}
	start, base, alphabet := 0, 8, "01234567"
	if text[0] == 'x' {
		start, base, alphabet = 1, 16, "0123456789abcdefABCDEF"
	} else {
		text = text[:min(3, len(text))]
	}
	length = len(text) - len(strings.TrimLeft(text[start:], alphabet))
	code, err := strconv.ParseUint(text[start:length], base, 8)
	if err != nil {
		return 0, 0
	}
	return byte(code), length
}

// Quote returns the text of a String that decodes to s.
func Quote(s string) string { return `"` + escaper.Replace(s) + `"` }

var escaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`)
