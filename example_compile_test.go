package goispc_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"strings"

	"github.com/goispc/goispc"
	"github.com/goispc/goispc/codegen/header"
	"github.com/goispc/goispc/targets"
)

func ExampleCompile() {
	src := goispc.FromString("scale.ispc", `
		export void scale(uniform float a[], uniform int n, uniform float by) {
			foreach (i = 0 ... n) a[i] *= by;
		}`)
	result, err := goispc.Compile(context.Background(), src, goispc.Options{
		Targets: []*targets.Target{targets.Default(targets.NEON)},
		Header:  &header.Options{},
	})
	if err != nil {
		log.Fatal(err)
	}
	artifact := result.Artifacts[0] // Its Code is the object file.
	for line := range strings.Lines(artifact.Header) {
		if strings.Contains(line, "scale") {
			fmt.Print(artifact.Target, ": ", line)
		}
	}
	// Output: neon-i32x4: extern void scale(float *a, int32_t n, float by);
}

func ExampleError() {
	src := goispc.FromString("wrong.ispc", "uniform int f() { return programIndex; }")
	_, err := goispc.Compile(context.Background(), src, goispc.Options{Output: goispc.Checked})
	if refusal, ok := errors.AsType[*goispc.Error](err); ok {
		for _, d := range refusal.Diagnostics {
			fmt.Println(d.Severity, "at", d.Position, "in", d.Quote.Span)
		}
	}
	// Output: error at wrong.ispc:1:26 in programIndex
}
