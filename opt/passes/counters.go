package passes

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// splitCounters separates what is uniform in a loop's counters from what is not.
//
// A counter that stops with its lane is still the same in all live lanes, so the tests
// within the loop can use a twin that never stops:
//
//	n1 = select live, n+1, n; repeat and live, n1 < limit   =>   ...; repeat and live, twin+1 < limit
//
// A pointer that moves by a uniform step is its first value plus a uniform count:
//
//	loop (p = q) { load p; repeat c, index p, 1 }   =>   loop (k = 0) { load (index q, k); repeat c, k+1 }
func splitCounters(c *context, f *ir.Func) (changed bool) {
	if !holds(f.Body, ir.Loop) {
		return false
	}
	demand, uses := analysis.FindDemand(f), analysis.FindUses(f)
	f.Body.Walk(func(loop *ir.Value) {
		if loop.Op != ir.Loop || loop.Body().Last().Op != ir.Repeat {
			return
		}
		for _, p := range loop.Body().Params {
			if twinCounter(p, demand, uses) || countSteps(p) {
				c.count("counters")
				changed = true
			}
		}
	})
	return changed
}

// addCounter gives a loop a parameter that goes up by step. It returns that, and its next value, which start computes first of all.
func addCounter(loop, first, step *ir.Value, flags ir.Flags, start func(b *ir.Builder, counter *ir.Value)) (counter, next *ir.Value) {
	body := loop.Body()
	repeat, rest := body.Last(), body.Values
	counter, loop.Args, body.Values = body.AddParam(first.Type), append(loop.Args, first), nil
	b := &ir.Builder{Region: body, Pos: loop.Pos}
	next = b.Op(ir.Add, counter, step)
	next.Flags = flags
	start(b, counter)
	body.Values, repeat.Args = append(body.Values, rest...), slices.Insert(repeat.Args, len(body.Params), next)
	return counter, next
}

// twinCounter gives the carried p a twin that never stops, if p is a counter and something gains by that.
func twinCounter(p *ir.Value, demand *analysis.Demand, uses analysis.Uses) bool {
	first, next, _ := analysis.Carried(p)
	body := p.Region()
	again := body.Last().Args[0]
	live := slices.Index(body.Last().Next(), again)
	if next.Op != ir.Select || next.Args[2] != p || live < 0 || !again.Type.IsMask() || scalarOf(body.Func, first) == nil {
		return false
	}
	m, stepped := next.Args[0], next.Args[1]
	if stepped.Op != ir.Add || stepped.Args[0] != p || stepped.Args[1].Op != ir.Const || !p.Type.Elem.IsInt() ||
		!analysis.Subset(again, m) || m.Type != again.Type || !analysis.Subset(m, body.Params[live]) {
		return false
	}
	// Only what becomes uniform gains: tests against uniform values, and indices.
	gains := func(x, lanes *ir.Value) []analysis.Use {
		return slices.DeleteFunc(slices.Clone(uses.Of(x)), func(u analysis.Use) bool {
			v := u.User
			uniform := len(v.Args) == 2 && scalarOf(body.Func, v.Args[1-u.Index]) != nil
			return !v.Op.IsCompare() && v.Op != ir.Index || !uniform || !demand.Within(v, lanes)
		})
	}
	before, after := gains(p, body.Params[live]), gains(next, m)
	if len(before)+len(after) == 0 {
		return false
	}
	twin, twinNext := addCounter(body.Owner, first, stepped.Args[1], stepped.Flags, func(*ir.Builder, *ir.Value) {})
	for _, u := range before {
		u.User.Args[u.Index] = twin
	}
	for _, u := range after {
		u.User.Args[u.Index] = twinNext
	}
	return true
}

// countSteps replaces the carried p with a count, if it is a pointer that moves by a constant.
func countSteps(p *ir.Value) bool {
	first, next, _ := analysis.Carried(p)
	loop := p.Region().Owner
	if next.Op != ir.Index || next.Args[0] != p || next.Args[1].Op != ir.Const || next.Args[1].Type.Varying() {
		return false
	}
	f := loop.Region().Func
	var moved *ir.Value
	addCounter(loop, f.Const(ir.I64.Uniform(), 0), f.Const(ir.I64.Uniform(), next.Args[1].Int), ir.NoWrap, func(b *ir.Builder, count *ir.Value) {
		moved = b.Index(first, count, next.Int)
	})
	loop.Walk(func(v *ir.Value) {
		for i, a := range v.Args {
			if a == p {
				v.Args[i] = moved
			}
		}
	})
	return true
}
