package tests

import (
	"fmt"
	"strings"
	"testing"

	"github.com/goispc/goispc"
	"github.com/goispc/goispc/targets"
)

func TestCallingConventions(t *testing.T) {
	const source = `extern "C" %[1]s int given(int x);
		extern "C" %[1]s int taken(int x) { return given(x); }`
	windows := *targets.Default(targets.AVX2)
	windows.OS = targets.Windows
	for _, c := range []struct {
		keyword string
		target  *targets.Target
		want    []string
	}{
		{"__regcall", &windows, []string{"x86_regcallcc <8 x i32> @__regcall3__taken(", "call x86_regcallcc <8 x i32> @__regcall3__given("}},
		{"__vectorcall", &windows, []string{"x86_vectorcallcc <8 x i32> @taken(", "call x86_vectorcallcc <8 x i32> @given("}},
		{"__regcall", targets.Default(targets.NEON), []string{"error: __regcall exists only on x86-64"}},
		{"__vectorcall", targets.Default(targets.NEON), []string{"error: __vectorcall exists only on Windows"}},
	} {
		options := goispc.Options{Targets: []*targets.Target{c.target}, Output: goispc.LLVMText}
		result, err := goispc.Compile(t.Context(), goispc.FromString("k.ispc", fmt.Sprintf(source, c.keyword)), options)
		got := fmt.Sprint(err)
		if err == nil {
			got = string(result.Artifacts[0].Code)
		}
		for _, want := range c.want {
			if !strings.Contains(got, want) {
				t.Errorf("%s on %s: no %q in\n%s", c.keyword, c.target, want, got)
			}
		}
	}
}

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
