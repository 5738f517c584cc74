package passes

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
)

// eachSymbol calls visit for each place where f names a function or a global.
func eachSymbol(f *ir.Func, visit func(ir.Symbol)) {
	if f.Body == nil {
		return
	}
	f.Body.Walk(func(v *ir.Value) {
		if v.Op == ir.Call {
			visit(v.Callee())
		}
		for _, a := range v.Args {
			if a.Op == ir.Addr {
				visit(a.Aux.(ir.Symbol))
			}
		}
	})
}

func functionsNamedBy(f *ir.Func) (list []*ir.Func) {
	eachSymbol(f, func(s ir.Symbol) {
		if g, ok := s.(*ir.Func); ok {
			list = append(list, g)
		}
	})
	return list
}

func functionsIn(g *ir.Global) (list []*ir.Func) {
	for _, p := range g.Pointers {
		if f, ok := p.To.(*ir.Func); ok {
			list = append(list, f)
		}
	}
	return list
}

// reachable returns the defined functions that other objects can reach, callees before
// their callers. It counts the places that name each.
func (c *context) reachable() (order []*ir.Func) {
	c.calls = map[*ir.Func]int{}
	c.reach(func(s ir.Symbol) {
		if f, ok := s.(*ir.Func); ok && f.Body != nil {
			order = append(order, f)
		}
	})
	return order
}

// reach calls done for each symbol in use, after those that it names.
func (c *context) reach(done func(ir.Symbol)) {
	seen := map[ir.Symbol]bool{}
	var visit func(s ir.Symbol)
	visit = func(s ir.Symbol) {
		f, isFunc := s.(*ir.Func)
		if isFunc {
			c.calls[f]++
		}
		if seen[s] {
			return
		}
		seen[s] = true
		if isFunc {
			eachSymbol(f, visit)
		} else {
			for _, p := range s.(*ir.Global).Pointers {
				visit(p.To)
			}
		}
		done(s)
	}
	for _, f := range c.module.Funcs {
		if f.Has(ir.Public) && f.Body != nil {
			visit(f)
		}
	}
	for _, g := range c.module.Globals {
		if !g.External && (g.Public || c.Opt.Level == 0 && g.Variable != nil) {
			visit(g)
		}
	}
}

// dropUnused removes the functions and globals that nothing can reach.
func (c *context) dropUnused() {
	used := map[ir.Symbol]bool{}
	c.reach(func(s ir.Symbol) { used[s] = true })
	m := c.module
	m.Funcs = slices.DeleteFunc(m.Funcs, func(f *ir.Func) bool { return !used[f] })
	m.Globals = slices.DeleteFunc(m.Globals, func(g *ir.Global) bool { return !used[g] })
}
