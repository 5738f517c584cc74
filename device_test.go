package goispc_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/goispc/goispc"
	"github.com/goispc/goispc/targets"
)

func emulate(ctx context.Context, source string) (*goispc.Module, error) {
	target, err := targets.Lookup("amdgpu-gfx942")
	if err != nil {
		return nil, err
	}
	return goispc.Load(ctx, goispc.FromString("k.ispc", source), goispc.Options{Targets: []*targets.Target{target}}, goispc.LoadOptions{Emulate: true})
}

// A kernel for a GPU is bound as any other. Without Emulate it runs on the card.
func ExampleLoad_gpu() {
	ctx := context.Background()
	m, err := emulate(ctx, `export void scale(uniform float a[], uniform float by, uniform int n) {
		foreach (i = 0 ... n) a[i] *= by;
	}`)
	if err != nil {
		log.Fatal(err)
	}
	type args struct {
		A  []float32
		By float32
		N  int32
	}
	scale, err := goispc.Bind[args, goispc.Void](m, "scale")
	if err != nil {
		log.Fatal(err)
	}
	a := []float32{1, 2, 3}
	_, err = scale(ctx, args{a, 10, 3})
	fmt.Println(a, err, m.Close())
	// Output: [10 20 30] <nil> <nil>
}

func TestGPUArguments(t *testing.T) {
	m, err := emulate(t.Context(), `
		struct Pair { int8 small; double large; };
		struct Node { float *data; };
		export uniform Pair mix(uniform bool flag, uniform int8 small, uniform double large, uniform int16 k, uniform int *uniform absent, uniform int64 &count) {
			uniform Pair p = {small, large};
			count += absent == NULL;
			p.small += k;
			p.large *= flag ? 2 : 3;
			return p;
		}
		task void number(uniform int a[], uniform Pair p) { a[taskIndex] = p.small * taskIndex1 + taskIndex0; }
		export void follow(uniform Node n[]) { n->data[0] = 1; }
		export void spin(uniform int a[]) { while (a[0] == 0) a[1]++; }`)
	if err != nil {
		t.Fatal(err)
	}
	type pair struct {
		small int8
		large float64
	}
	type mixArgs struct {
		flag   bool
		small  int8
		large  float64
		k      int16
		absent []int32
		count  *int64
	}
	count := int64(41)
	if got, err := callOnce[mixArgs, pair](t.Context(), m, "mix", mixArgs{true, 5, 1.5, -7, nil, &count}); got != (pair{-2, 3}) || count != 42 || err != nil {
		t.Errorf("mix gives %v, %v and counts %d", got, err, count)
	}

	type taskArgs struct {
		a       []int32
		p       pair
		x, y, z int32
	}
	a := make([]int32, 6)
	if _, err := callOnce[taskArgs, goispc.Void](t.Context(), m, "number", taskArgs{a, pair{10, 0}, 3, 2, 1}); err != nil || !slices.Equal(a, []int32{0, 1, 2, 10, 11, 12}) {
		t.Errorf("the tasks give %v, %v", a, err)
	}

	type nodes struct{ n []struct{ data *float32 } }
	_, err = callOnce[nodes, goispc.Void](t.Context(), m, "follow", nodes{make([]struct{ data *float32 }, 1)})
	if err == nil || !strings.Contains(err.Error(), "holds a pointer") {
		t.Errorf("with a pointer in a buffer, the error is %v", err)
	}
	if _, err := goispc.Bind[struct{ a unsafe.Pointer }, goispc.Void](m, "spin"); err == nil || !strings.Contains(err.Error(), "must be a slice") {
		t.Errorf("with a buffer of unknown size, the error is %v", err)
	}

	type spinArgs struct{ a []int32 }
	ctx, cancel := context.WithCancel(t.Context())
	go cancel()
	if _, err := callOnce[spinArgs, goispc.Void](ctx, m, "spin", spinArgs{a[:2]}); !errors.Is(err, context.Canceled) {
		t.Errorf("an endless kernel ends with %v", err)
	}
	if err := m.Close(); err != nil {
		t.Fatal(err)
	}
	if _, err := callOnce[spinArgs, goispc.Void](t.Context(), m, "spin", spinArgs{a}); !errors.Is(err, goispc.ErrClosed) {
		t.Errorf("after Close, the error is %v", err)
	}
}

func callOnce[Args, Result any](ctx context.Context, m *goispc.Module, name string, args Args) (result Result, err error) {
	f, err := goispc.Bind[Args, Result](m, name)
	if err != nil {
		return result, err
	}
	return f(ctx, args)
}
