package goispc

import (
	"context"
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"unsafe"

	"github.com/goispc/goispc/link/signature"
)

// Void is the Result of a function that returns nothing, and the Args of one without parameters.
type Void = struct{}

// A Func is an export as a Go function. Any number of goroutines may call it at once.
//
// The error is a [*Fault], [ErrClosed] or that of the context, which is heeded before the
// call, between tasks, and whenever the kernel prints or allocates.
type Func[Args, Result any] func(context.Context, Args) (Result, error)

// Bind returns the export with the given name. Args is a struct with one field for each
// parameter, in order; the fields' names do not matter. Go's types must be laid out as the kernel's are:
//
//	int32, float, double, bool...   int32, float32, float64, bool...
//	float16                         uint16
//	an enum                         uint32
//	T[N], and varying T in memory   [N]T
//	a struct                        a struct with the same members at the same offsets
//	T[], T *, T &                   []T or *T; unchecked, unsafe.Pointer or uintptr
//
// A slice passes only its address: nothing stops a kernel from going beyond its length.
// As with cgo, a kernel must neither keep a Go pointer after the call nor store one in Go memory.
// For a GPU, each call copies the slices, and what the pointers point to, there and back.
//
// Bind is not inlined, so the compiler cannot see through the function that it returns
// and keeps what Args points to off the goroutine's stack, which may move during a call.
//
//go:noinline
func Bind[Args, Result any](m *Module, name string) (Func[Args, Result], error) {
	f, err := m.Export(name)
	if err != nil {
		return nil, err
	}
	offsets, err := matchFunction(f, reflect.TypeFor[Args](), reflect.TypeFor[Result]())
	if err != nil {
		return nil, fmt.Errorf("cannot bind %v: %w", f, err)
	}
	if m.gpu != nil {
		return bindOnGPU[Args, Result](m.gpu, f)
	}
	fn, err := m.program.Function(f, offsets)
	if err != nil {
		return nil, err
	}
	return func(ctx context.Context, args Args) (result Result, err error) {
		err = fn.Call(ctx, unsafe.Pointer(&args), unsafe.Pointer(&result))
		runtime.KeepAlive(&args)
		return result, err
	}, nil
}

// matchFunction returns the offset in args of each parameter.
func matchFunction(f *signature.Function, args, result reflect.Type) ([]uintptr, error) {
	if args.Kind() != reflect.Struct {
		return nil, fmt.Errorf("the arguments must be a struct with a field for each parameter, not %v", args)
	}
	fields := namedFields(args)
	if len(fields) != len(f.Params) {
		return nil, fmt.Errorf("it has %d parameters, but the struct of arguments has %d fields", len(f.Params), len(fields))
	}
	var offsets []uintptr
	for i, p := range f.Params {
		t := fields[i].Type
		if p.Type.Kind == signature.Pointer && t.Kind() == reflect.Slice {
			t = reflect.PointerTo(t.Elem()) // a slice starts with its address
		}
		if !matches(p.Type, t) {
			return nil, fmt.Errorf("field %s is %v, but parameter %d is %v%s", fields[i].Name, fields[i].Type, i+1, p.Type, layoutHint(p.Type))
		}
		offsets = append(offsets, fields[i].Offset)
	}
	switch {
	case f.Result == nil && result.Size() != 0:
		return nil, fmt.Errorf("it returns nothing, so the result must be goispc.Void, not %v", result)
	case f.Result != nil && !matches(f.Result, result):
		return nil, fmt.Errorf("it returns %v, not %v%s", f.Result, result, layoutHint(f.Result))
	}
	return offsets, nil
}

// namedFields leaves out the blank fields, which are padding.
func namedFields(t reflect.Type) []reflect.StructField {
	return slices.DeleteFunc(slices.Collect(t.Fields()), func(f reflect.StructField) bool { return f.Name == "_" })
}

var goKinds = map[signature.Kind]reflect.Kind{
	signature.Bool: reflect.Bool, signature.Float16: reflect.Uint16, signature.Float: reflect.Float32, signature.Double: reflect.Float64,
	signature.Int8: reflect.Int8, signature.Int16: reflect.Int16, signature.Int32: reflect.Int32, signature.Int64: reflect.Int64,
	signature.Uint8: reflect.Uint8, signature.Uint16: reflect.Uint16, signature.Uint32: reflect.Uint32, signature.Uint64: reflect.Uint64,
}

// matches reports whether a Go type has the layout of t.
func matches(t *signature.Type, g reflect.Type) bool {
	if int64(g.Size()) != t.Size {
		return false
	}
	switch k := g.Kind(); t.Kind {
	case signature.Pointer:
		return k == reflect.UnsafePointer || k == reflect.Uintptr || k == reflect.Pointer && (t.Elem == nil || matches(t.Elem, g.Elem()))
	case signature.Array:
		return k == reflect.Array && matches(t.Elem, g.Elem())
	case signature.Struct:
		return k == reflect.Struct && slices.EqualFunc(t.Fields, namedFields(g), func(f signature.Field, gf reflect.StructField) bool {
			return f.Offset == int64(gf.Offset) && matches(f.Type, gf.Type)
		})
	case signature.Opaque:
		return true
	}
	return g.Kind() == goKinds[t.Kind]
}

// layoutHint spells out the struct that t is or points to.
func layoutHint(t *signature.Type) string {
	for t.Elem != nil {
		t = t.Elem
	}
	if t.Kind != signature.Struct {
		return ""
	}
	hint := fmt.Sprintf("; %v takes %d bytes", t, t.Size)
	for _, f := range t.Fields {
		hint += fmt.Sprintf(", with %v at %d", f, f.Offset)
	}
	return hint
}
