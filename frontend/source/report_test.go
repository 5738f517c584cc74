package source

import (
	"strings"
	"testing"
)

func TestRender(t *testing.T) {
	long := strings.Repeat("x", 500)
	for _, c := range []struct{ text, span, want string }{
		{"int a;\r\n\ttotal += 1;\r\n", "total",
			"k.ispc:2:2: error: wrong\n    2 | \ttotal += 1;\n      | \t^~~~~\nnote: mend it\n"},
		{"int a;\r\rtotal += 1;\rint b;", "total",
			"k.ispc:3:1: error: wrong\n    3 | total += 1;\n      | ^~~~~\nnote: mend it\n"},
		{"/* é\x1b */ f(1,\n2)", "f(1,\n2)",
			"k.ispc:1:11: error: wrong\n    1 | /* é\uFFFD */ f(1,\n      |          ^~~~\nnote: mend it\n"},
		{long + " y " + long, "y",
			"k.ispc:1:502: error: wrong\n    1 | ..." + long[:119] + " y " + long[:119] + "...\n      | " +
				strings.Repeat(" ", 123) + "^\nnote: mend it\n"},
	} {
		var files FileSet
		var log Log
		start := files.Add("k.ispc", c.text).Pos(strings.Index(c.text, c.span))
		d := log.Errorf(Span{start, start + Pos(len(c.span))}, "wrong").Notef(Span{}, "mend it")
		if got := files.Report(d).String(); got != c.want {
			t.Errorf("got\n%s\nwant\n%s", got, c.want)
		}
	}
}
