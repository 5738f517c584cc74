package token

import (
	"math"
	"strings"
	"testing"

	"github.com/goispc/goispc/frontend/source"
)

func TestScan(t *testing.T) {
	for text, want := range map[string]string{
		"a+++b<<=c->d":                 "a ++ + b <<= c -> d",
		"0...N 1....5 x..y":            "0 ... N 1 ... .5 x . . y",
		"0xe+1 1e+1 0x1p-3 .5f16":      "0xe + 1 1e+1 0x1p-3 .5f16",
		"1d-3 1.d-x 1.d-3.d 1e1d-2":    "1d-3 1.d - x 1.d - 3.d 1e1d - 2",
		"a/**/b//c\xff\r\nd/ /e":       "a b d / / e",
		"fo\\\no +\\ \r\n+ //x\\\ny":   "foo ++",
		`"a\"//" '\'' "open`:           `"a\"//" '\'' "open`,
		"@llvm.x86.sse2.f(a) @b ##\f#": "@llvm.x86.sse2.f ( a ) @ b ## #",
	} {
		var got []string
		for _, tok := range Scan(text, 1) {
			got = append(got, tok.Text)
		}
		if got := strings.Join(got, " "); got != want+" " {
			t.Errorf("%q scans as %q, want %q", text, got, want)
		}
	}
}

func TestEverySpellingScansAsItsKind(t *testing.T) {
	for k := Add; k < numKinds; k++ {
		if got := Scan(k.String(), 1); len(got) != 2 || got[0].Kind != k {
			t.Errorf("%q scans as %v", k, got)
		}
	}
	for k := AddAssign; k <= ShrAssign; k++ {
		if k.Operator().String()+"=" != k.String() {
			t.Errorf("the operator of %s is %s", k, k.Operator())
		}
	}
}

func TestSpansCountLineContinuations(t *testing.T) {
	tokens := Scan("a\\\n b\\\r\nc d", 100)
	for i, want := range []source.Span{{Start: 100, End: 101}, {Start: 104, End: 109}, {Start: 110, End: 111}} {
		if tokens[i].Span != want {
			t.Errorf("%q spans %v, want %v", tokens[i].Text, tokens[i].Span, want)
		}
	}
}

func TestIntegers(t *testing.T) {
	for text, want := range map[string]Integer{
		"0": {}, "017": {Value: 15}, "0xFe": {Value: 254}, "0b101": {Value: 5},
		"2k": {Value: 2048}, "1Mu": {1 << 20, true, 0}, "4GLL": {4 << 30, false, 2}, "7lU": {7, true, 1},
		"18446744073709551615ull": {math.MaxUint64, true, 2},
		"'a'":                     {Value: 97}, `'\n'`: {Value: 10}, `'\377'`: {Value: 255},
	} {
		tok := Scan(text, 1)[0]
		if got, err := tok.Integer(); got != want || err != nil || tok.IsReal() {
			t.Errorf("%s is %+v, %v; want %+v", text, got, err, want)
		}
	}
}

func TestReals(t *testing.T) {
	for text, want := range map[string]Real{
		"0.1": {float64(float32(0.1)), 32}, "0.1d": {0.1, 64}, "1.F16": {1, 16}, ".5f": {0.5, 32}, "2f": {2, 32},
		"1e3": {1000, 32}, "1e-1D": {0.1, 64}, "1.5d2": {150, 64}, "1D-1": {0.1, 64}, "1e39": {math.Inf(1), 32},
		"0x1.8p1": {3, 32}, "0x1.dp-1d": {0.90625, 64}, "0x1.fp+0f16": {1.9375, 16},
	} {
		tok := Scan(text, 1)[0]
		if got, err := tok.Real(); got != want || err != nil || !tok.IsReal() {
			t.Errorf("%s is %+v, %v; want %+v", text, got, err, want)
		}
	}
}

func TestMalformedLiterals(t *testing.T) {
	for text := range strings.FieldsSeq(`09 0x 0b2 0o7 1_0 1lul 1uu 1llG 1K 18446744073709551616 17179869184G
		1d 1f16 1e 1.2.3 1.0l 0x1.8 0x1_0p0 '' 'ab' '\q' '\x100'`) {
		tok := Scan(text, 1)[0]
		_, err := tok.Integer()
		if tok.IsReal() {
			_, err = tok.Real()
		}
		if err == nil || tok.Text != text {
			t.Errorf("%s is accepted as %s", text, tok.Text)
		}
	}
}

func TestStrings(t *testing.T) {
	const want = "a\n\"\\?A\x008\x1bz\xe9"
	for _, text := range []string{`"a\n\"\\\?\101\08\x1bz` + "\xe9\"", Quote(want)} {
		if got, err := Unquote(text); got != want || err != nil {
			t.Errorf("%q decodes to %q, %v", text, got, err)
		}
	}
}
