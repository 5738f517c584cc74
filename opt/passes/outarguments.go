package passes

import (
	"fmt"
	"iter"
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/targets"
)

// returnOutArguments passes a local that the callee writes through a pointer by value, and takes
// it back as a result, so that it lives in registers on both sides.
//
//	call @f s, m; y = load s   =>   t = call @f.1 (load s), m; store s, t; y = load s
//
// The callee must have no other way to the local, and the results must fit the registers.
func returnOutArguments(c *context, f *ir.Func) (changed bool) {
	if len(f.Slots) == 0 || !holds(f.Body, ir.Call) {
		return false
	}
	exposed := c.exposedSlots(f)
	f.Body.RewriteAll(func(b *ir.Builder, v *ir.Value) {
		var plan byValue
		if c.mayRewrite(v) {
			plan = c.planByValue(v, exposed)
		}
		if plan == nil {
			b.Keep(v)
			return
		}
		version := c.sharedVersion(v.Callee(), fmt.Sprint("by value", plan), func() *ir.Func { return c.versionByValue(v.Callee(), plan) })
		if version == nil {
			b.Keep(v)
			return
		}
		plan.call(b, v, version)
		for i := range plan.chosen() {
			c.did(v, "arguments", "argument %d of %s comes back in registers", i+1, v.Callee().SourceName)
		}
		changed = true
	})
	return changed
}

// mayRewrite reports whether v calls a function that is finished, and whose copies may have other results.
func (c *context) mayRewrite(v *ir.Value) bool {
	if v.Op != ir.Call {
		return false
	}
	f := v.Callee()
	return c.footprints[f] != nil && !f.Has(ir.Cold|ir.Weak) && f.Sig.Returned == nil
}

// sharedVersion returns the copy of f that the key describes, which build makes the first time. It is nil past the limits.
func (c *context) sharedVersion(f *ir.Func, key string, build func() *ir.Func) *ir.Func {
	if key = f.Name + " " + key; c.clones[key] == nil && c.hasRoomForVersion(f) {
		g, quiet := build(), c.quiet
		c.count("functions")
		c.clones[key], c.quiet = g, true
		returnOutArguments(c, g) // It may pass its new slots on, even to itself.
		promote(c, g)
		simplify(c, g)
		c.footprints[g], c.quiet = c.findFootprints(g), quiet
	}
	return c.clones[key]
}

// resultRegisters returns how many registers the results of a function may fill.
func (c costs) resultRegisters() int {
	switch c.target.Arch {
	case targets.AMDGPU:
		return 16
	case targets.AArch64:
		return 8
	}
	return 4
}

// filled returns how many registers of any kind values of the types take.
func (c costs) filled(types ...ir.Type) (n int) {
	for _, t := range types {
		if c.target.Arch == targets.AMDGPU {
			t.Lanes = 1
		}
		n += max(1, c.registers(t))
	}
	return n
}

// byValue holds the footprint of each argument of a call that is to go by value, and nil for the others.
type byValue []footprint

func (c *context) planByValue(call *ir.Value, exposed map[*ir.Value]bool) (plan byValue) {
	callee := call.Callee()
	room := c.resultRegisters() - c.filled(callee.Sig.ResultTypes()...)
	for i, used := range c.footprints[callee] {
		slot, offset := slotOffset(call.Args[i])
		written := c.filled(used.written().types()...)
		switch {
		case slot == nil, written == 0, offset < 0, offset+used.end() > slot.Int:
		case exposed[slot], c.overlapsAnother(call, i):
			c.missed(call, "", "argument %d of %s stays in memory: another pointer may reach it", i+1, callee.SourceName)
		case written > room, c.filled(used.types()...) > 2*c.resultRegisters():
			c.missed(call, "declare it inline", "argument %d of %s stays in memory: it does not fit the %d registers for results", i+1, callee.SourceName, c.resultRegisters())
		default:
			if plan == nil {
				plan = make(byValue, len(call.Args))
			}
			plan[i], room = used, room-written
		}
	}
	return plan
}

// overlapsAnother reports whether the callee may reach the bytes of argument i, a local that is not exposed, by another.
func (c *context) overlapsAnother(call *ir.Value, i int) bool {
	used := c.footprints[call.Callee()]
	slot, start := slotOffset(call.Args[i])
	for k, a := range call.Args {
		if other, from := slotOffset(a); k != i && other == slot && from < start+used[i].end() && start < from+used[k].end() {
			return true
		}
	}
	return false
}

// chosen yields the arguments that go by value.
func (plan byValue) chosen() iter.Seq2[int, footprint] {
	return func(yield func(int, footprint) bool) {
		for i, used := range plan {
			if used != nil && !yield(i, used) {
				return
			}
		}
	}
}

// call emits a call of the version in place of v. The fields come first among its arguments, and last among its results.
func (plan byValue) call(b *ir.Builder, v *ir.Value, version *ir.Func) {
	var args []*ir.Value
	for i, used := range plan.chosen() {
		args = append(args, used.load(b, v.Args[i])...)
	}
	results := b.Call(version, append(args, without(v.Args, plan.dropped())...)...)
	v.ReplaceResults(results)
	results = results[len(v.Results):]
	for i, used := range plan.chosen() {
		results = used.written().store(b, v.Args[i], results)
	}
}

func (plan byValue) dropped() []bool {
	dropped := make([]bool, len(plan))
	for i := range plan.chosen() {
		dropped[i] = true
	}
	return dropped
}

// versionByValue makes a copy of f in which the chosen parameters point to slots of its own.
func (c *context) versionByValue(f *ir.Func, plan byValue) *ir.Func {
	sig := ir.Signature{Results: slices.Clone(f.Sig.Results), Masked: f.Sig.Masked}
	for _, used := range plan.chosen() {
		sig.Params = append(sig.Params, ir.Passing(used.types()...)...)
		sig.Results = append(sig.Results, ir.Passing(used.written().types()...)...)
	}
	sig.Params = append(sig.Params, without(f.Sig.Params, plan.dropped())...)
	g := c.declareVersion(f, &sig)
	b := &ir.Builder{Region: g.Define(), Pos: f.Pos}
	params, slots := slices.Clone(g.Body.Params), map[int]*ir.Value{}
	for i, used := range plan.chosen() {
		slots[i] = g.Slot(used.end(), &ir.Variable{Align: 64})
		params = used.store(b, slots[i], params)
	}
	for i := range plan.chosen() {
		params = slices.Insert(params, i, slots[i])
	}
	cloner := ir.Cloner{}
	cloner.Contents(b, f.Body, params...)
	cloner.Clone(b, f.Body.Last())
	g.Body.RewriteAll(func(b *ir.Builder, v *ir.Value) {
		for i, used := range plan.chosen() {
			if v.Op == ir.Return {
				v.Args = append(v.Args, used.written().load(b, slots[i])...)
			}
		}
		b.Keep(v)
	})
	return g
}
