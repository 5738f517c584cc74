package goispc_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/goispc/goispc"
)

func ExampleBind() {
	const source = `
		export uniform float dot(const uniform float x[], const uniform float y[], uniform int n) {
			float sum = 0;
			foreach (i = 0 ... n) sum += x[i] * y[i];
			return reduce_add(sum);
		}`
	printDot := func(ctx context.Context, x, y []float32) error {
		m, err := goispc.Load(ctx, goispc.FromString("dot.ispc", source), goispc.Options{}, goispc.LoadOptions{})
		if err != nil {
			return err
		}
		defer m.Close()

		type args struct {
			X, Y []float32
			N    int32
		}
		dot, err := goispc.Bind[args, float32](m, "dot")
		if err != nil {
			return err // no such export, or its signature differs
		}
		sum, err := dot(ctx, args{x, y, int32(len(x))})
		fmt.Println(sum, err)

		_, err = goispc.Bind[args, float64](m, "dot")
		return err
	}
	fmt.Println(printDot(context.Background(), []float32{1, 2, 3}, []float32{4, 5, 6}))
	// Output:
	// 32 <nil>
	// cannot bind float dot(float *x, float *y, int32 n): it returns float, not float64
}

func ExampleLoad() {
	files := fstest.MapFS{ // or an embed.FS
		"limit.isph": {Data: []byte("#define LIMIT 3")},
		"greet.ispc": {Data: []byte(`#include "limit.isph"
export void greet(uniform int n) {
	assert(n <= LIMIT);
	print("% squared is %\n", n, n * n);
}`)},
	}
	ctx := context.Background()
	m, err := goispc.Load(ctx, goispc.FromFS(files, "greet.ispc"), goispc.Options{}, goispc.LoadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	defer m.Close()

	type args struct{ N int32 }
	greet, err := goispc.Bind[args, goispc.Void](m, "greet")
	for n := int32(2); err == nil; n++ {
		_, err = greet(ctx, args{n})
	}
	if fault, ok := errors.AsType[*goispc.Fault](err); ok {
		fmt.Println(fault)
	}
	// Output:
	// 2 squared is 4
	// 3 squared is 9
	// greet.ispc:3:9: Assertion failed: n <= LIMIT
}

func ExampleLoadObjects() {
	ctx := context.Background()
	compiled, err := goispc.Compile(ctx, goispc.FromString("twice.ispc",
		"export uniform int twice(uniform int x) { return 2 * x; }"), goispc.Options{})
	if err != nil {
		log.Fatal(err)
	}
	// The object carries its signatures, so it could be stored and loaded where there is no libLLVM.
	m, err := goispc.LoadObjects(ctx, compiled.Objects("twice.o"), goispc.LoadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	defer m.Close()
	fmt.Println(m.Exports())
	// Output: [int32 twice(int32 x)]
}
