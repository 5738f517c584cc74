package bounds

import (
	"slices"
	"strings"

	"github.com/goispc/goispc/codegen/ir"
)

// Close makes all but the exports private, and every call direct: one through a pointer chooses
// among the functions whose address is taken. Assertions fail as checks do.
func Close(module *ir.Module, config Config) {
	m := newModule(module, config)
	for _, g := range m.Globals {
		g.Public = g.External
	}
	pointed := m.pointedTo()
	for _, f := range slices.Clone(m.Funcs) {
		if f.Body == nil {
			continue
		}
		if !f.Has(ir.Export) {
			f.Attrs &^= ir.Public | ir.Weak
		}
		f.Body.RewriteAll(func(b *ir.Builder, v *ir.Value) {
			switch {
			case v.Op == ir.CallIndirect && v.Args[0].Op != ir.Addr, calls(v, taskLaunch) && Invoked(v) == nil:
				m.dispatch(b, v, pointed)
			case calls(v, taskAlloc):
				widenBlock(b, v)
			case calls(v, "abort") && v.Callee().SourceName == "":
				m.failAssertion(b)
			default:
				b.Keep(v)
			}
		})
	}
}

// pointedTo returns the functions that a pointer may lead to.
func (m *module) pointedTo() (list []*ir.Func) {
	add := func(s ir.Aux) {
		if f, ok := s.(*ir.Func); ok && !slices.Contains(list, f) {
			list = append(list, f)
		}
	}
	for _, g := range m.Globals {
		for _, p := range g.Pointers {
			add(p.To)
		}
	}
	for _, f := range m.Funcs {
		if f.Body == nil {
			continue
		}
		f.Body.Walk(func(v *ir.Value) {
			for _, a := range v.Args {
				if a.Op == ir.Addr && !calls(v, taskLaunch) {
					add(a.Aux)
				}
			}
		})
	}
	return list
}

// dispatch replaces a call or a launch through a pointer.
//
//	call_indirect p, x   =>   if p == @f { call @f x } { if p == @g { call @g x } { fail } }
func (m *module) dispatch(b *ir.Builder, v *ir.Value, candidates []*ir.Func) {
	launches := v.Op == ir.Call
	pointer := v.Args[0]
	if launches {
		pointer = v.Args[1]
	}
	choice := b.Block(ir.TypesOf(v.Results), func(b *ir.Builder) []*ir.Value {
		end := b.Region.Owner
		for _, f := range candidates {
			if f.Has(ir.Task) != launches || !launches && !sameTypes(f.Sig, v.Aux.(*ir.Signature)) {
				continue
			}
			address := b.Func().AddrOf(f)
			b.If(b.Op(ir.Eq, pointer, address), func(b *ir.Builder) []*ir.Value {
				if launches {
					b.Break(end, b.Call(v.Callee(), slices.Replace(slices.Clone(v.Args), 1, 2, address)...)...)
				} else {
					b.Break(end, b.Call(f, v.Args[1:]...)...)
				}
				return nil
			}, ir.Yielding())
		}
		m.fail(b, "call through a null or invalid function pointer")
		return nil
	})
	v.ReplaceResults(choice.Results)
}

func sameTypes(a, b *ir.Signature) bool {
	same := func(p, q ir.Passed) bool { return p.Type == q.Type }
	return slices.EqualFunc(a.Params, b.Params, same) && slices.EqualFunc(a.Results, b.Results, same)
}

// widenBlock makes room in front of a task's arguments for the objects of the pointers among them.
func widenBlock(b *ir.Builder, alloc *ir.Value) {
	size, align := alloc.Args[1].Int, alloc.Args[2].Int
	front := (2*size + align - 1) / align * align
	block := b.Call(alloc.Callee(), alloc.Args[0], b.I64(front+size), alloc.Args[2])[0]
	alloc.Results[0].ReplaceWith(b.Offset(block, front))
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
