package goispc

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"unsafe"

	"github.com/goispc/goispc/gpu"
	"github.com/goispc/goispc/gpu/hip"
	"github.com/goispc/goispc/gpu/hsaco"
	"github.com/goispc/goispc/link"
	"github.com/goispc/goispc/link/signature"
)

// ErrNoGPU is the error of loading AMDGPU code on a machine that has no card, or no HIP runtime.
// [LoadOptions].Emulate needs neither.
var ErrNoGPU = hip.ErrNoDevice

// loadOnGPU loads AMDGPU objects, or one code object.
func loadOnGPU(objects []link.Object, with LoadOptions) (*Module, error) {
	if with.Inspect || len(with.Libraries) > 0 {
		return nil, errors.New("AMDGPU code can neither be inspected nor take symbols from libraries")
	}
	code, err := codeObject(objects)
	if err != nil {
		return nil, err
	}
	var device gpu.Device = &gpu.Emulator{}
	if !with.Emulate {
		if device, err = hip.Open(); err != nil {
			return nil, err
		}
	}
	m := &Module{}
	if m.gpu, err = gpu.Load(device, code); err != nil {
		return nil, fmt.Errorf("%s: %w", objects[0].Name, err)
	}
	if m.exports, err = m.gpu.Exports(); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", objects[0].Name, err), m.Close())
	}
	return m, nil
}

func codeObject(objects []link.Object) ([]byte, error) {
	var files [][]byte
	for _, o := range objects {
		switch forGPU, linked := hsaco.Identify(o.Data); {
		case !forGPU:
			return nil, fmt.Errorf("%s is no AMDGPU object, as %s is", o.Name, objects[0].Name)
		case linked && len(objects) == 1:
			return o.Data, nil
		case linked:
			return nil, fmt.Errorf("%s is linked already, and runs alone", o.Name)
		}
		files = append(files, o.Data)
	}
	return hsaco.Link(files...)
}

// GPU returns the loaded code if it is for a GPU, and otherwise nil.
func (m *Module) GPU() *gpu.Module { return m.gpu }

// bindOnGPU is [Bind] for a GPU, which needs to know the size of each buffer.
func bindOnGPU[Args, Result any](m *gpu.Module, f *signature.Function) (Func[Args, Result], error) {
	fields := namedFields(reflect.TypeFor[Args]())
	for i, p := range f.Params {
		if k := fields[i].Type.Kind(); p.Type.Kind == signature.Pointer && k != reflect.Slice && k != reflect.Pointer {
			return nil, fmt.Errorf("cannot bind %v: field %s is copied to the GPU, so it must be a slice or a typed pointer", f, fields[i].Name)
		}
	}
	return func(ctx context.Context, args Args) (result Result, err error) {
		params := make([][]byte, len(fields))
		for i, field := range fields {
			v := reflect.ValueOf(&args).Elem().FieldByIndex(field.Index)
			if f.Params[i].Type.Kind != signature.Pointer {
				v = v.Addr()
			}
			params[i] = pointee(v)
		}
		err = m.Invoke(ctx, f, params, pointee(reflect.ValueOf(&result)))
		if errors.Is(err, gpu.ErrClosed) {
			err = ErrClosed
		}
		return result, err
	}, nil
}

// pointee returns the memory of a slice, or of what a pointer points to.
func pointee(v reflect.Value) []byte {
	if v.IsNil() {
		return nil
	}
	size := int(v.Type().Elem().Size())
	if v.Kind() == reflect.Slice {
		size *= v.Len()
	}
	return unsafe.Slice((*byte)(v.UnsafePointer()), size)
}
