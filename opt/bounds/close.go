package bounds

import (
	"slices"
	"strings"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/opt/analysis"
)

// Close makes all but the exports private, and every call direct: one through a pointer chooses
// among the functions whose address is taken. Assertions fail as checks do.
func Close(module *ir.Module, config Config) {
	m := newModule(module, config)
	pointed := m.pointedTo()
	for _, f := range slices.Clone(m.Funcs) {
		if f.Body == nil {
			continue
		}
		blocks := map[*ir.Value]int64{} // the size of the arguments of each launch
		f.Body.RewriteAll(func(b *ir.Builder, v *ir.Value) {
			switch {
			case v.Op == ir.CallIndirect:
				m.closeCall(b, v, pointed)
			case calls(v, taskLaunch):
				m.closeLaunch(b, v, pointed, blocks[v.Args[2]])
			case calls(v, taskAlloc):
				blocks[widenBlock(b, v)] = v.Args[1].Int
			case calls(v, "abort") && v.Callee().SourceName == "":
				m.failAssertion(b)
			default:
				b.Keep(v)
			}
		})
	}
	m.hideSymbols()
}

// hideSymbols also changes the names, so that no call that LLVM adds, as of memset, reaches the program's own.
func (m *module) hideSymbols() {
	const suffix = ".private"
	for _, g := range m.Globals {
		if g.Public = g.External; !g.External {
			g.Name += suffix
		}
	}
	for _, f := range m.Funcs {
		if f.Body != nil && !f.Has(ir.Export) {
			f.Name, f.Attrs = f.Name+suffix, f.Attrs&^(ir.Public|ir.Weak)
		}
	}
}

// pointedTo returns the functions that a pointer may lead to.
func (m *module) pointedTo() []*ir.Func {
	return analysis.PointedTo(m.Module, func(v *ir.Value) bool { return calls(v, taskLaunch) })
}

// closeCall replaces a call through a pointer, unless it is plainly of another object's function.
func (m *module) closeCall(b *ir.Builder, call *ir.Value, pointed []*ir.Func) {
	if f, known := call.Args[0].Aux.(*ir.Func); known && f.Body == nil {
		b.Keep(call)
		return
	} else if known && slices.Contains(services, f.Name) {
		m.Log.Errorf(source.At(f.Pos), "code with bounds checks needs the C library's %q, which this would replace", f.Name).
			Notef(source.At(call.Pos), "it is needed here; choose another name")
	}
	fits := func(f *ir.Func) bool { return !f.Has(ir.Task|ir.Export) && sameTypes(f.Sig, call.Aux.(*ir.Signature)) }
	m.dispatch(b, call, 0, pointed, fits, func(b *ir.Builder, f *ir.Func) []*ir.Value { return b.Call(f, call.Args[1:]...) })
}

// closeLaunch replaces a launch with size bytes of arguments, unless it is plainly of a task that takes those.
func (m *module) closeLaunch(b *ir.Builder, launch *ir.Value, pointed []*ir.Func, size int64) {
	fits := func(f *ir.Func) bool { return f.Has(ir.Task) && argumentBytes(f) <= size }
	if task := Invoked(launch); task != nil && fits(task) {
		b.Keep(launch)
		return
	}
	m.dispatch(b, launch, 1, pointed, fits, func(b *ir.Builder, f *ir.Func) []*ir.Value {
		return b.Call(launch.Callee(), slices.Replace(slices.Clone(launch.Args), 1, 2, b.Func().AddrOf(f))...)
	})
}

// dispatch replaces v, of which the given argument points to a function, with a choice among the candidates that fit.
//
//	call_indirect p, x   =>   if p == @f { call @f x } { if p == @g { call @g x } { fail } }
func (m *module) dispatch(b *ir.Builder, v *ir.Value, pointer int, candidates []*ir.Func, fits func(*ir.Func) bool, invoke func(*ir.Builder, *ir.Func) []*ir.Value) {
	choice := b.Block(ir.TypesOf(v.Results), func(b *ir.Builder) []*ir.Value {
		end := b.Region.Owner
		for _, f := range candidates {
			if fits(f) {
				b.If(b.Op(ir.Eq, v.Args[pointer], b.Func().AddrOf(f)), func(b *ir.Builder) []*ir.Value {
					b.Break(end, invoke(b, f)...)
					return nil
				}, ir.Yielding())
			}
		}
		m.fail(b, "call through a null or invalid function pointer")
		return nil
	})
	v.ReplaceResults(choice.Results)
}

func sameTypes(a, b *ir.Signature) bool {
	same := func(p, q ir.Passed) bool { return p.Type == q.Type }
	sameRoom := a.Returned == b.Returned || a.Returned != nil && b.Returned != nil && a.Returned.Size == b.Returned.Size
	return sameRoom && slices.EqualFunc(a.Params, b.Params, same) && slices.EqualFunc(a.Results, b.Results, same)
}

// argumentBytes returns how much of its block a task reads.
func argumentBytes(task *ir.Func) (end int64) {
	if task.Body == nil {
		return 0
	}
	task.Body.Walk(func(v *ir.Value) {
		for _, p := range v.Args[:pointersOf(v)] {
			if analysis.Object(p) != task.Body.Params[0] {
				continue
			}
			offset := analysis.Ranges{}.AddressOf(p).Offset
			if v.Op == ir.Move {
				end = max(end, offset+v.Args[2].Int)
			} else {
				end = max(end, offset+v.Accessed().Size())
			}
		}
	})
	return end
}

// widenBlock makes room in front of a task's arguments for the objects of the pointers among
// them. It returns the address of the arguments.
func widenBlock(b *ir.Builder, alloc *ir.Value) *ir.Value {
	size, align := alloc.Args[1].Int, alloc.Args[2].Int
	front := (2*size + align - 1) / align * align
	block := b.Offset(b.Call(alloc.Callee(), alloc.Args[0], b.I64(front+size), alloc.Args[2])[0], front)
	alloc.Results[0].ReplaceWith(block)
	return block
}

// failAssertion replaces the printing that lowering puts before an abort.
func (m *module) failAssertion(b *ir.Builder) {
	values := b.Region.Values
	start := slices.IndexFunc(values, func(v *ir.Value) bool { return calls(v, "printf") })
	text := string(values[start].Args[1].Aux.(*ir.Global).Data)
	_, condition, _ := strings.Cut(text, ": Assertion failed: ")
	b.Region.Values = values[:start]
	m.fail(b, "assertion failed: "+strings.TrimSpace(condition))
}
