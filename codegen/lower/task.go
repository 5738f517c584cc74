package lower

import (
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/frontend/ast"
	"github.com/goispc/goispc/types"
)

// taskBlock returns the struct that carries a task's arguments. As in ispc, a mask follows them.
func (m *module) taskBlock(s *types.Signature) *types.Type {
	def := &types.StructDef{Defined: true}
	for _, t := range s.Params {
		def.Fields = append(def.Fields, types.Field{Type: t})
	}
	mask := map[int]types.Kind{1: types.Int8, 8: types.Int8, 16: types.Int16, 32: types.Int32, 64: types.Int64}
	def.Fields = append(def.Fields, types.Field{Type: types.Basic(mask[m.Target.MaskBits], types.Varying)})
	return &types.Type{Kind: types.Struct, Variability: types.Uniform, Struct: def}
}

// taskArguments reads the arguments of a task. Its siblings share the block, so it copies bulky ones.
func (l *function) taskArguments(s *types.Signature, data *ir.Value) []value {
	block := place{addr: data, stored: l.taskBlock(s)}
	args := make([]value, len(s.Params))
	for i, t := range s.Params {
		args[i] = l.detached(t, l.load(l.part(block, i), t))
	}
	return args
}

func (l *function) launch(e *ast.Launch) {
	counts := value{l.scalar(e.Counts[0]), l.scalar(e.Counts[1]), l.scalar(e.Counts[2])}
	task, sig := l.callee(e.Call)
	args := l.arguments(e.Call.Args)
	t := l.taskBlock(sig)
	data := l.request("ISPCAlloc", l.tasks, l.b.I64(l.layout.Size(t)), l.b.I32(l.layout.Align(t)))[0]
	block := place{addr: data, stored: t, own: true}
	for i, arg := range args {
		l.store(l.part(block, i), sig.Params[i], arg)
	}
	mask := l.part(block, len(args))
	l.b.Store(mask.addr, l.out.Const(l.typeOf(mask.stored), -1)) // a task starts with all lanes on
	l.request("ISPCLaunch", append(value{l.tasks, task, data}, counts...)...)
}

// sync waits for the tasks that this function has launched.
func (l *function) sync() {
	if l.tasks == nil {
		return
	}
	handle := l.b.Load(ir.Ptr.Uniform(), l.tasks)
	l.provided(l.b.OpConst(ir.Ne, handle, 0), func() {
		l.request("ISPCSync", handle)
		l.b.Store(l.tasks, l.null())
	})
}
