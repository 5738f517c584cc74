package gpu

import (
	"context"
	"fmt"
	"slices"

	"github.com/goispc/goispc/link/signature"
)

// Exports returns the signatures of the kernels.
func (m *Module) Exports() ([]*signature.Function, error) {
	section, err := m.object.Section(signature.Section)
	if err != nil {
		return nil, err
	}
	tables, err := signature.Decode(section)
	var exports []*signature.Function
	for _, t := range tables {
		exports = append(exports, t.Exports...)
	}
	return exports, err
}

// Invoke calls an export. For a pointer, params holds the memory that it points to, or nil for a null
// pointer; for any other parameter, its value. The function's result goes to result.
func (m *Module) Invoke(ctx context.Context, f *signature.Function, params [][]byte, result []byte) error {
	var args []Arg
	if f.Result != nil {
		if holdsPointer(f.Result) {
			return fmt.Errorf("%s returns a pointer, which would lead into the GPU's memory", f.Name)
		}
		args = append(args, Arg{Data: result, Buffer: true})
	}
	for i, p := range f.Params {
		switch isPointer := p.Type.Kind == signature.Pointer; {
		case isPointer && params[i] == nil:
			args = append(args, Arg{Data: make([]byte, p.Type.Size)})
		case isPointer && holdsPointer(p.Type.Elem), !isPointer && holdsPointer(p.Type):
			return fmt.Errorf("parameter %d of %s holds a pointer, and what that leads to cannot be copied to the GPU", i+1, f.Name)
		case isPointer:
			args = append(args, Arg{Data: params[i], Buffer: true})
		default: // a struct or a short vector travels as the address of a copy
			args = append(args, Arg{Data: slices.Clone(params[i]), Buffer: p.Type.Kind.Size() == 0})
		}
	}
	return m.Call(ctx, f.Symbol, args...)
}

func holdsPointer(t *signature.Type) bool {
	if t == nil {
		return false
	}
	return t.Kind == signature.Pointer || holdsPointer(t.Elem) ||
		slices.ContainsFunc(t.Fields, func(f signature.Field) bool { return holdsPointer(f.Type) })
}
