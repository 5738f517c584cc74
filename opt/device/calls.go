package device

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// A callGraph finds how much stack a call can use.
type callGraph struct {
	frames  map[*ir.Func]*frame
	pointed []*ir.Func // the functions whose address is taken, any of which an indirect call may reach
	needs   map[*ir.Func]need
	checked bool // some kernel's need is unbounded
}

// A need is the stack of the deepest chain of calls that repeats no function.
type need struct {
	bytes     int64
	unbounded bool
}

func newCallGraph(m *ir.Module) *callGraph {
	g := &callGraph{frames: map[*ir.Func]*frame{}, pointed: analysis.PointedTo(m, nil)}
	for _, f := range m.Funcs {
		if f.Body != nil {
			g.frames[f] = newFrame(f)
		}
	}
	return g
}

// need returns what a kernel needs. What is known of a function in a cycle depends on where the search
// entered the cycle, so each kernel starts afresh.
func (g *callGraph) need(kernel *ir.Func) need {
	g.needs = map[*ir.Func]need{}
	return g.search(kernel)
}

func (g *callGraph) search(f *ir.Func) need {
	if n, ok := g.needs[f]; ok {
		return n
	}
	fr := g.frames[f]
	if fr.open {
		fr.recursive = true
		return need{unbounded: true}
	}
	fr.open = true
	callees := fr.callees
	if fr.calls {
		callees = slices.Concat(callees, g.pointed)
	}
	n := need{unbounded: fr.top != nil}
	for _, callee := range callees {
		inner := g.search(callee)
		n = need{max(n.bytes, inner.bytes), n.unbounded || inner.unbounded}
	}
	n.bytes += fr.size
	g.needs[f], fr.open = n, false
	return n
}
