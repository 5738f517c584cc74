package check

import (
	"github.com/goispc/goispc/frontend/ast"
	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/types"
)

// taskParams names what a task receives from the runtime.
var taskParams = [...]string{
	ast.ThreadIndex: "threadIndex", ast.ThreadCount: "threadCount",
	ast.TaskIndex: "taskIndex", ast.TaskCount: "taskCount",
	ast.TaskIndex0: "taskIndex0", ast.TaskIndex1: "taskIndex1", ast.TaskIndex2: "taskIndex2",
	ast.TaskCount0: "taskCount0", ast.TaskCount1: "taskCount1", ast.TaskCount2: "taskCount2",
}

// maskKinds gives the kind of __mask for each size of mask element.
var maskKinds = map[int]types.Kind{1: types.Bool, 8: types.Uint8, 16: types.Uint16, 32: types.Uint32, 64: types.Uint64}

// universe returns the scope of the names that need no declaration.
func universe(config Config) *scope {
	s := &scope{}
	for name, kind := range map[string]types.Kind{
		"size_t": config.sizeKind(), "ptrdiff_t": types.Int64, "intptr_t": types.Int64, "uintptr_t": types.Uint64,
	} {
		s.insert(typedefs, name, &object{typ: types.Basic(kind, types.Unbound)})
	}

	declareInt := func(name string, v types.Variability, bits ...uint64) {
		s.insert(values, name, &object{value: named(newConst(types.Basic(types.Int32, v), nowhere(), bits...))})
	}
	for name, value := range config.Constants {
		declareInt(name, types.Uniform, truncate(types.Int32, uint64(value)))
	}
	lanes := make([]uint64, config.Layout.Lanes)
	for i := range lanes {
		lanes[i] = uint64(i)
	}
	declareInt("programCount", types.Uniform, uint64(len(lanes)))
	declareInt("programIndex", types.Varying, lanes...)

	mask := types.Basic(maskKinds[config.MaskBits], types.Varying).WithConst(true)
	s.insert(values, "__mask", &object{value: func(at source.Span) ast.Expr { return &ast.Mask{Typed: typed(mask, at)} }})
	return s
}

// sizeKind returns the kind of size_t.
func (config Config) sizeKind() types.Kind {
	if config.Addressing64 {
		return types.Uint64
	}
	return types.Uint32
}

// named returns the meaning of a name for the constant k.
func named(k *ast.Const) func(source.Span) ast.Expr {
	return func(at source.Span) ast.Expr { return newConst(k.T, at, k.Bits...) }
}

func (c *checker) declareTaskParams() {
	t := uniform(types.Uint32).WithConst(true)
	for which, name := range taskParams {
		c.scope.insert(values, name, &object{value: func(at source.Span) ast.Expr {
			return &ast.TaskValue{Typed: typed(t, at), Which: ast.TaskParam(which)}
		}})
	}
}

func uniform(k types.Kind) *types.Type { return types.Basic(k, types.Uniform) }

func voidPointer(v types.Variability) *types.Type { return types.PointerTo(uniform(types.Void), v) }

// variability returns varying if any of list is, and otherwise uniform.
func variability(list ...*types.Type) types.Variability {
	for _, t := range list {
		if t.IsVarying() {
			return types.Varying
		}
	}
	return types.Uniform
}

// withKind returns the type that has the shape and variability of t, and elements of kind k.
func withKind(t *types.Type, k types.Kind) *types.Type {
	elem := types.Basic(k, t.Variability)
	if t.Kind == types.Vector {
		return types.VectorOf(elem, t.Len)
	}
	return elem
}
