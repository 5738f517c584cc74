package ll

import (
	"fmt"

	"github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/metadata"
	"github.com/llir/llvm/ir/types"
)

// A Module is an LLVM module that declares intrinsics and tables as they are needed.
type Module struct {
	*ir.Module
	declared map[string]*ir.Func
	tables   map[string]*ir.Global
}

// NewModule returns an empty module.
func NewModule() *Module {
	return &Module{ir.NewModule(), map[string]*ir.Func{}, map[string]*ir.Global{}}
}

// Declare returns the declaration of an intrinsic. If the name is taken by one of another
// type, it gains a suffix, which LLVM replaces by the right one for an overloaded intrinsic.
func (m *Module) Declare(name string, sig *types.FuncType) *ir.Func {
	f := m.declared[name]
	if f == nil {
		f = m.NewFunc(name, sig.RetType)
		f.Sig.Params = sig.Params
		for _, t := range sig.Params {
			f.Params = append(f.Params, ir.NewParam("", t))
		}
		m.declared[name] = f
	}
	if !f.Sig.Equal(sig) {
		return m.Declare(name+".x", sig)
	}
	return f
}

// Table returns the address of the constant bytes with the given name, which fill makes once.
func (m *Module) Table(name string, fill func() []byte) Value {
	g := m.tables[name]
	if g == nil {
		g = m.NewGlobalDef("table."+name, constant.NewCharArray(fill()))
		g.Linkage, g.Immutable, g.UnnamedAddr, g.Align = enum.LinkagePrivate, true, enum.UnnamedAddrUnnamedAddr, 16
		m.tables[name] = g
	}
	return Address(Ptr, g)
}

// Define numbers a metadata node and lists it in m.
func Define[Node metadata.Definition](m *Module, node Node) Node {
	node.SetID(int64(len(m.MetadataDefs)))
	m.MetadataDefs = append(m.MetadataDefs, node)
	return node
}

// Node returns a metadata tuple.
func (m *Module) Node(fields ...metadata.Field) *metadata.Tuple {
	return Define(m, &metadata.Tuple{Fields: fields})
}

// Text returns a metadata string.
func Text(s string) metadata.Field { return &metadata.String{Value: s} }

// Name adds a node to the named metadata.
func (m *Module) Name(name string, node metadata.Node) {
	if m.NamedMetadataDefs[name] == nil {
		m.NamedMetadataDefs[name] = &metadata.NamedDef{Name: name}
	}
	def := m.NamedMetadataDefs[name]
	def.Nodes = append(def.Nodes, node)
}

// Flag sets a module flag.
func (m *Module) Flag(name string, value int) {
	const warnIfLinkedWithAnother = 2
	m.Name("llvm.module.flags", m.Node(Int32(warnIfLinkedWithAnother), Text(name), Int32(value)))
}

// LoopHints returns the attachment for the branch that closes a loop, with hints such as "loop.unroll.disable".
func (m *Module) LoopHints(hints ...string) *metadata.Attachment {
	loop := m.Node()
	loop.Distinct, loop.Fields = true, []metadata.Field{loop}
	for _, hint := range hints {
		loop.Fields = append(loop.Fields, m.Node(Text(fmt.Sprint("llvm.", hint))))
	}
	return &metadata.Attachment{Name: "llvm.loop", Node: loop}
}

// Odds returns the attachment for a branch that is taken and not taken in the given ratio.
func (m *Module) Odds(taken, not int) *metadata.Attachment {
	return &metadata.Attachment{Name: "prof", Node: m.Node(Text("branch_weights"), Int32(taken), Int32(not))}
}
