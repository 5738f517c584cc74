package analysis

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
)

// Accumulator reports whether carried value number n of a Foreach only gathers terms by one
// associative operation, so that it may be kept in several parts and combined afterwards.
// A float qualifies only if nothing but a reduction sees it, since the rounding differs.
func Accumulator(uses Uses, flow Flow, foreach *ir.Value, n int) (op ir.Op, ok bool) {
	p, result := foreach.Body().Params[2+n], foreach.Results[n]
	if !p.Type.Varying() {
		return ir.Invalid, false
	}
	c := chain{uses: uses, members: map[*ir.Value]bool{result: true}}
	if !c.follow(p) || c.reduced || c.op == ir.Invalid || !c.closed(flow, p, result) {
		return ir.Invalid, false
	}
	if !p.Type.Elem.IsFloat() {
		return c.op, true
	}
	after := chain{uses: uses, op: c.op, members: map[*ir.Value]bool{}}
	return c.op, after.follow(result)
}

// A chain is the values that hold a running total.
type chain struct {
	uses    Uses
	op      ir.Op
	members map[*ir.Value]bool
	reduced bool // a reduction reads it
}

// follow adds v and what it flows into, and reports whether all of those only pass the total on.
func (c *chain) follow(v *ir.Value) bool {
	if c.members[v] {
		return true
	}
	c.members[v] = true
	for _, use := range c.uses.Of(v) {
		next := use.Sinks()
		switch user := use.User; {
		case len(next) > 0:
		case user.Op.IsReduction() && c.combines(user.Op.Combines()):
			c.reduced = true
		case user.Op == ir.Select && use.Index > 0, c.combines(combining(use)):
			next = []*ir.Value{user}
		default:
			return false
		}
		if slices.ContainsFunc(next, func(w *ir.Value) bool { return !c.follow(w) }) {
			return false
		}
	}
	return true
}

// combining returns the associative operation by which a use adds a term to its argument.
func combining(u Use) ir.Op {
	switch op := u.User.Op; {
	case op == ir.Sub && u.Index == 0, op == ir.FMA && u.Index == 2:
		return ir.Add
	case op == ir.Add, ir.Min <= op && op <= ir.UMax, ir.And <= op && op <= ir.Xor:
		return op
	}
	return ir.Invalid
}

func (c *chain) combines(op ir.Op) bool {
	if c.op == ir.Invalid {
		c.op = op
	}
	return op != ir.Invalid && op == c.op
}

// closed reports whether the total is never replaced by, or added to, anything but itself and terms.
func (c *chain) closed(flow Flow, p, result *ir.Value) bool {
	for v := range c.members {
		inputs, wanted := v.Args, 1
		switch {
		case v == result:
			continue
		case v == p:
			inputs = []*ir.Value{flow.Sources(p)[1].Value()}
		case v.Region() == p.Region() && v.Op == ir.Param, !v.Inside(p.Region().Owner):
			return false
		case IsMerge(v):
			for _, source := range flow.Sources(v) {
				inputs = append(inputs, source.Value())
			}
			wanted = len(inputs)
		case v.Op == ir.Select:
			wanted = 2
		}
		for _, input := range inputs {
			if c.members[input] {
				wanted--
			}
		}
		if wanted != 0 {
			return false
		}
	}
	return true
}

// OnlySummed reports whether nothing depends on the integers v but the sum of all its lanes.
func OnlySummed(uses Uses, v *ir.Value) bool {
	summed, _ := Summed(uses, v)
	return summed
}

// Summed is OnlySummed, and also reports whether the lanes may be extended before they are summed.
// If v is the result of a foreach, it must be that of an accumulator.
func Summed(uses Uses, v *ir.Value) (only, extended bool) {
	seen := map[*ir.Value]bool{}
	if v.Op == ir.Result && v.Target().Op == ir.Foreach { // an outer loop may bring v round to it again
		seen[v.Target().Body().Params[2+v.Int]] = true
	}
	var summed func(v *ir.Value) bool
	summed = func(v *ir.Value) bool {
		if seen[v] {
			return true
		}
		seen[v] = true
		return !slices.ContainsFunc(uses.Of(v), func(use Use) bool {
			next := use.Sinks()
			if op := use.User.Op; op == ir.Add || op == ir.SExt {
				next, extended = []*ir.Value{use.User}, extended || op == ir.SExt
			}
			counts := use.User.Op == ir.Select && use.Index > 0 && Increment(use.User) != nil
			if counts {
				next = []*ir.Value{use.User}
			}
			return len(next) == 0 && use.User.Op != ir.ReduceAdd || slices.ContainsFunc(next, func(w *ir.Value) bool { return !summed(w) })
		})
	}
	only = summed(v)
	return only, extended
}

// Increment returns x if v is x + 1 in some lanes and x in the others, or else nil.
func Increment(v *ir.Value) *ir.Value {
	if v.Op == ir.Select && v.Args[1].Op == ir.Add && v.Args[1].Args[0] == v.Args[2] && v.Args[1].Args[1].Is(1) {
		return v.Args[2]
	}
	return nil
}
