package header

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/frontend/ast"
	"github.com/goispc/goispc/types"
)

// grids tell the host's author how many waves may run a kernel.
var grids = map[ir.Grid]string{
	ir.OneWave:     "Launch one block.",
	ir.ForeachGrid: "Any number of blocks share its foreach; launch one if a buffer that it writes overlaps another.",
	ir.TaskGrid:    "Any number of blocks share its tasks.",
}

// WriteKernels returns the header of a program for a GPU, given its IR after the passes.
func WriteKernels(options Options, program *ast.Program, m *ir.Module) string {
	kernels := map[string]*ir.Kernel{}
	for _, f := range m.Funcs {
		kernels[f.Name] = f.Kernel
	}
	return write(options, func(w *writer, f *ast.Func) string {
		if kernels[f.Name] == nil { // only declared
			return ""
		}
		return w.kernel(f, kernels[f.Name])
	}, program)
}

// kernel describes an export of a GPU's code object: its arguments as a struct, and how to launch it.
func (w *writer) kernel(f *ast.Func, k *ir.Kernel) string {
	var names []string
	var members strings.Builder
	add := func(t *types.Type, name, remark string) {
		for slices.Contains(names, name) {
			name += "_"
		}
		names = append(names, name)
		fmt.Fprintf(&members, "    %s;%s\n", w.declare(t, name), remark)
	}
	pointer := func(t *types.Type) *types.Type { return types.PointerTo(t, types.Uniform) }

	if f.Sig.Result.Kind != types.Void {
		add(pointer(f.Sig.Result.WithConst(false)), "ispc_result", "")
	}
	for i, t := range f.Sig.Params {
		name := cmp.Or(parameterName(f.Params[i].Name), fmt.Sprint("parameter", i))
		if strings.HasPrefix(name, "ispc_") { // Those are the names of the members that every kernel has.
			name += "_"
		}
		if t = t.WithConst(false); t.Kind == types.Struct || t.Kind == types.Vector {
			add(pointer(t), name, " /* a copy, which the kernel may change */")
		} else {
			add(t, name, "")
		}
	}
	add(pointer(types.Basic(types.Void, types.Uniform)), "ispc_stacks", fmt.Sprintf(" /* %s_stack_size bytes for each block, aligned to %d */", f.Name, ir.StackAlign))
	add(types.Basic(types.Uint32, types.Uniform), "ispc_blocks", " /* how many are launched */")

	return fmt.Sprintf(`/* The kernel %[1]s. Its pointers are the device's.
   %[2]s */
struct %[1]s_arguments {
%[3]s};
enum { %[1]s_block_size = %[4]d, %[1]s_stack_size = %[5]d, %[1]s_many_blocks = %[6]d };

`, f.Name, grids[k.Grid], &members, w.layout.Lanes, k.Stack, min(k.Grid, 1))
}
