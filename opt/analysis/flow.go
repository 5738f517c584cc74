package analysis

import "github.com/goispc/goispc/codegen/ir"

// A Use is argument number Index of User.
type Use struct {
	User  *ir.Value
	Index int
}

// Value returns the argument.
func (u Use) Value() *ir.Value { return u.User.Args[u.Index].Resolve() }

// Uses lists where each value of a function is used.
type Uses [][]Use

// FindUses scans f.
func FindUses(f *ir.Func) Uses {
	uses := make(Uses, f.NumValues())
	f.Body.Walk(func(v *ir.Value) {
		for i, a := range v.Args {
			if a.Op != ir.Const {
				uses[a.ID] = append(uses[a.ID], Use{v, i})
			}
		}
	})
	return uses
}

// Of returns the uses of v. Those of constants, and of values made since the scan, are not known.
func (u Uses) Of(v *ir.Value) []Use {
	if v.ID < len(u) {
		return u[v.ID]
	}
	return nil
}

// Flow knows how values pass into and out of regions. It lists the breaks of each block and loop.
type Flow map[*ir.Value][]*ir.Value

// FindFlow scans r.
func FindFlow(r *ir.Region) Flow {
	flow := Flow{}
	r.Walk(func(v *ir.Value) {
		if v.Op == ir.Break {
			flow[v.Target()] = append(flow[v.Target()], v)
		}
	})
	return flow
}

// IsMerge reports whether v takes its value from one of several Sources: whether it is
// a result of an operation that holds regions, or a value carried round a loop.
func IsMerge(v *ir.Value) bool {
	switch v.Op {
	case ir.Result:
		return v.Target().Op.Has(ir.Holder)
	case ir.Param:
		owner := v.Region().Owner
		return owner != nil && (owner.Op == ir.Loop || v.Int >= 2)
	}
	return false
}

// Sources returns the arguments whose value the merge v may take. For a parameter, the
// first is its initial value.
func (f Flow) Sources(v *ir.Value) []Use {
	i := int(v.Int)
	if v.Op == ir.Param {
		owner, last := v.Region().Owner, v.Region().Last()
		switch last.Op {
		case ir.Repeat:
			return []Use{{owner, i}, {last, 1 + i}}
		case ir.Yield:
			return []Use{{owner, i}, {last, i - 2}}
		}
		return []Use{{owner, i}}
	}
	var sources []Use
	owner := v.Target()
	if before := len(owner.Args) - len(owner.Results); owner.Op == ir.When || owner.Op == ir.Foreach {
		sources = append(sources, Use{owner, before + i})
	}
	for _, r := range owner.Regions {
		if last := r.Last(); last.Op == ir.Yield || last.Op == ir.Repeat {
			sources = append(sources, Use{last, len(last.Args) - len(owner.Results) + i})
		}
	}
	for _, exit := range f[owner] {
		sources = append(sources, Use{exit, i})
	}
	return sources
}

// Sinks is the inverse of Sources: it returns the merges that take the argument.
func (u Use) Sinks() []*ir.Value {
	v, i := u.User, u.Index
	switch v.Op {
	case ir.When:
		return v.Results[max(i-1, 0):i]
	case ir.Loop:
		return v.Body().Params[i : i+1]
	case ir.Foreach:
		if i >= 2 {
			return []*ir.Value{v.Body().Params[i], v.Results[i-2]}
		}
	case ir.Yield:
		if r := v.Region(); r.Owner.Op == ir.Foreach {
			return []*ir.Value{r.Params[i+2], r.Owner.Results[i]}
		}
		return v.Region().Owner.Results[i : i+1]
	case ir.Repeat:
		r := v.Region()
		if done := i - 1 - len(r.Params); done >= 0 {
			return r.Owner.Results[done : done+1]
		}
		return r.Params[max(i-1, 0):i]
	case ir.Break:
		return v.Target().Results[i : i+1]
	}
	return nil
}

// Carried returns the first and the next value of a parameter of a Loop that repeats.
func Carried(p *ir.Value) (first, next *ir.Value, ok bool) {
	if p.Op != ir.Param {
		return nil, nil, false
	}
	r := p.Region()
	if last := r.Last(); last != nil && last.Op == ir.Repeat {
		return r.Owner.Args[p.Int].Resolve(), last.Args[1+p.Int].Resolve(), true
	}
	return nil, nil, false
}

// Escapes reports whether control can leave op other than by its end.
func Escapes(op *ir.Value) (escapes bool) {
	op.Walk(func(v *ir.Value) {
		escapes = escapes || v.Op == ir.Return || v.Op == ir.Break && v.Target() != op && !v.Target().Inside(op)
	})
	return escapes
}
