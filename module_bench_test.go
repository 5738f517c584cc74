package goispc_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/goispc/goispc"
)

func BenchmarkSourceToFirstCall(b *testing.B) {
	src := goispc.FromString("scale.ispc", `
		export void scale(uniform float a[], uniform int n, uniform float k) {
			foreach (i = 0 ... n) a[i] *= k;
		}`)
	type args struct {
		a []float32
		n int32
		k float32
	}
	once := func() {
		m, err := goispc.Load(b.Context(), src, goispc.Options{}, goispc.LoadOptions{})
		if err != nil {
			b.Fatal(err)
		}
		defer m.Close()
		a := []float32{1, 2, 3}
		if _, err := bind[args, goispc.Void](b, m, "scale")(b.Context(), args{a, 3, 2}); err != nil || a[2] != 6 {
			b.Fatal(a, err)
		}
	}
	once() // loads libLLVM
	for b.Loop() {
		once()
	}
}

func benchmarkCall[Args, Result any](b *testing.B, f goispc.Func[Args, Result], args Args) {
	b.ReportAllocs()
	ctx := context.Background()
	for b.Loop() {
		if _, err := f(ctx, args); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkBoundCall(b *testing.B) {
	m := loadKernels(b, goispc.LoadOptions{})
	x := make([]float32, 16)
	b.Run("empty", func(b *testing.B) { benchmarkCall(b, bind[goispc.Void, goispc.Void](b, m, "nothing"), goispc.Void{}) })
	b.Run("dot16", func(b *testing.B) { benchmarkCall(b, bind[dotArgs, float32](b, m, "dot"), dotArgs{x, x, 16}) })
}

// BenchmarkTasks launches 64 tasks of equal work, short and long.
func BenchmarkTasks(b *testing.B) {
	type args struct {
		out          []uint32
		tasks, steps int32
	}
	for _, steps := range []int32{50_000, 1_000_000} {
		for _, threads := range []int{1, 2} {
			b.Run(fmt.Sprint("steps=", steps, "/threads=", threads), func(b *testing.B) {
				m := loadKernels(b, goispc.LoadOptions{Threads: threads})
				benchmarkCall(b, bind[args, goispc.Void](b, m, "work"), args{make([]uint32, 64), 64, steps})
			})
		}
	}
}
