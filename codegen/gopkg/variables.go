package gopkg

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/link"
	"github.com/goispc/goispc/opt/analysis"
)

// gatherVariables moves all that is writable or holds addresses out of the image, which is
// read-only and has no relocations, into a block that Go allocates. The number of processors is there too.
func (c *Code) gatherVariables() {
	m, sysconf := c.module, find(c.module, func(f *ir.Func) bool { return f.Name == "sysconf" })
	exposed := exposedGlobals(m)
	moves := func(g *ir.Global) bool { return !g.Constant || g.Pointers != nil || exposed[g] }
	moved := slices.DeleteFunc(slices.Clone(m.Globals), func(g *ir.Global) bool { return !moves(g) })
	if len(moved) == 0 && sysconf == nil {
		return
	}
	m.Globals = slices.DeleteFunc(m.Globals, moves)
	cores := &ir.Global{Size: 8, Align: 8}
	moved = append(moved, cores)
	c.defineInitializer(moved, cores)

	var offsets map[*ir.Global]int64
	offsets, c.dataSize, c.dataAlign = ir.LayOut(moved)
	locate := &ir.Func{Name: link.EndOfText, Sig: &ir.Signature{Results: ir.Passing(ir.Ptr.Uniform())}, Attrs: ir.Public}
	for _, f := range m.Funcs {
		if f.Body == nil {
			continue
		}
		prologue := &ir.Builder{Region: &ir.Region{Func: f}, Pos: f.Pos}
		var data *ir.Value
		f.Body.RewriteAll(func(b *ir.Builder, v *ir.Value) {
			if v.Op == ir.Call && v.Callee() == sysconf {
				load := b.Load(ir.I64.Uniform(), f.AddrOf(cores))
				v.Results[0].ReplaceWith(load)
				v = load
			} else {
				b.Keep(v)
			}
			for i, a := range v.Args {
				if g, ok := a.Aux.(*ir.Global); ok && moves(g) {
					if data == nil {
						data = prologue.Call(locate)[0]
					}
					v.Args[i] = prologue.Offset(data, offsets[g])
				}
			}
		})
		prologue.Splice(&ir.Region{Values: f.Body.Values})
		body := &ir.Builder{Region: f.Body}
		f.Body.Values = nil
		body.Splice(prologue.Region)
	}
	m.Funcs = append(m.Funcs, locate)
}

// exposedGlobals returns the globals that the code may write to, even if it takes a cast to drop their const.
func exposedGlobals(m *ir.Module) map[*ir.Global]bool {
	exposed := map[*ir.Global]bool{}
	expose := func(s ir.Aux) {
		if g, ok := s.(*ir.Global); ok && g.Variable != nil {
			exposed[g] = true
		}
	}
	for _, g := range m.Globals {
		for _, p := range g.Pointers {
			expose(p.To)
		}
	}
	for _, f := range m.Funcs {
		if f.Body == nil || f.Has(ir.Library) {
			continue
		}
		f.Body.Walk(func(v *ir.Value) {
			for i, a := range v.Args {
				if i == 0 && v.Op.Has(ir.Writes) || analysis.Exposes(v, i) && v.Op != ir.Move {
					expose(analysis.Object(a).Aux)
				}
			}
		})
	}
	return exposed
}

func (c *Code) defineInitializer(variables []*ir.Global, cores *ir.Global) {
	f := &ir.Func{Name: initializer, Sig: &ir.Signature{Params: ir.Passing(ir.Ptr.Uniform())}, Attrs: ir.Public | ir.Cold}
	b := &ir.Builder{Region: f.Define()}
	b.Store(f.AddrOf(cores), b.Load(ir.I64.Uniform(), f.Body.Params[0]))
	for _, g := range variables {
		if size := int64(len(g.Data)); size > 0 {
			first := &ir.Global{Name: g.Name + ".first", Constant: true, Size: size, Align: 1, Data: g.Data}
			c.module.Globals = append(c.module.Globals, first)
			b.Do(ir.Move, f.AddrOf(g), f.AddrOf(first), b.I64(size))
		}
		for _, p := range g.Pointers {
			b.Store(b.Offset(f.AddrOf(g), p.Offset), b.Offset(f.AddrOf(p.To), p.Addend))
		}
	}
	b.Do(ir.Return)
	c.module.Funcs = append(c.module.Funcs, f)
}
