package tests

import (
	"fmt"
	"strings"
	"testing"

	"github.com/goispc/goispc"
)

// TestLoweringRefuses covers the errors that depend on the code that a program needs.
func TestLoweringRefuses(t *testing.T) {
	var nested strings.Builder
	nested.WriteString("struct S0 { int a; };")
	for depth := range 30 {
		fmt.Fprintf(&nested, "struct S%d { S%d a, b; };", depth+1, depth)
	}
	for source, want := range map[string]string{
		"uniform int free;\nvoid f(float *p) { delete p; }":                         `k.ispc:1:13: error: "free" is also the name of a C function`,
		nested.String() + "\nvoid f(S30 &a, uniform S30 b[], int i) { a = b[i]; }":  "k.ispc:2:46: error: varying struct S30 has more than the 16384 members",
		nested.String() + "\nvoid f(uniform S30 &a, uniform S30 b[]) { a = b[1]; }": "",
		"static uniform int free;\nvoid f(float *p) { delete p; free++; }":          "",
		"export void free(uniform int n) { delete uniform new uniform int[n]; }":    "",
	} {
		_, err := goispc.Compile(t.Context(), goispc.FromString("k.ispc", source), goispc.Options{})
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngives the error %v, want %q", source, err, want)
		}
	}
}
