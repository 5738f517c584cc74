package passes

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// maxVersioned is the most work in the body of a foreach that gets a second version.
const maxVersioned = 800

// versionForeach gives a foreach a faster version for when its arrays do not overlap. That
// has its invariant loads hoisted, its loads free to pass its stores, and, for narrow data,
// more lanes.
//
//	foreach { k = load p; store q[i], k }
//	=>   k = load p; if p is outside q[lo:hi] { foreach { store q[i], k } } { the original }
func versionForeach(c *context, f *ir.Func) (changed bool) {
	if !holds(f.Body, ir.Foreach) {
		return false
	}
	facts := c.loopFacts(f)
	f.Body.RewriteAll(func(b *ir.Builder, v *ir.Value) {
		var fast *version
		if v.Op == ir.Foreach && v.Body().Last().Op == ir.Yield && c.work(v.Body(), facts.memory) <= maxVersioned {
			if fast = c.tryVersion(v, facts, !c.Opt.DisableLICM); fast == nil {
				fast = c.tryVersion(v, facts, false)
			}
		}
		if fast == nil {
			b.Keep(v)
			return
		}
		b.Splice(fast.before)
		v.Flags |= ir.Unlikely
		// The original is left as the facts describe it, since those about later loops may lead back to it.
		slow := func(b *ir.Builder) []*ir.Value { return ir.Cloner{}.Clone(b, v).Results }
		v.ReplaceResults(fast.test.choose(b, ir.TypesOf(v.Results), fast.emit, slow).Results)
		if fast.hoisted > 0 {
			c.did(v, "hoisted", "does %d of its loads only once, if its stores do not reach them", fast.hoisted)
		}
		if fast.lanes > 0 {
			c.did(v, "widened", "takes %d elements at a time, if its arrays do not overlap", fast.lanes)
		}
		changed = true
	})
	return changed
}

// A version is a copy of a foreach that is right only if a test passes.
type version struct {
	before  *ir.Region // what was hoisted from it
	hoisted int
	test    *overlapTest
	widening
}

// tryVersion returns a version that is worth its test, or nil.
func (c *context) tryVersion(foreach *ir.Value, facts *loopFacts, hoist bool) *version {
	quiet := *c
	quiet.quiet = true
	loop := ir.Cloner{}.Clone(aside(foreach), foreach)
	h := hoister{context: &quiet, memory: facts.memory, loop: loop, before: aside(foreach), trusting: true}
	if hoist {
		if h.run(); len(h.trusted) == 0 {
			return nil
		}
	}
	index := loop.Body().Params[0]
	exact := assumeExactIndices(newBounder(h.before, loop, facts.memory.Ranges))
	if exact != nil {
		facts.memory.Forget()
	}
	fast := &version{before: h.before.Region, hoisted: len(h.trusted), test: c.newOverlapTest(facts.memory, index)}
	if exact != nil {
		fast.test.require(exact)
	}
	if hoist && !fast.test.unwritten(h.trusted) {
		return nil
	}
	fast.widening = c.planWidening(loop, foreach, facts)
	blocked := c.blockedLoads(loop, facts.memory)
	stable := len(blocked) > 0 || !c.Opt.DisableCoalescing && holdsTwins(loop, facts.memory) ||
		!keepsPlaces(c.Opt) && c.holdsPlaces(loop, facts.memory)
	if fast.lanes > 0 || stable {
		wider := c.newOverlapTest(facts.memory, index)
		wider.stable = stable
		if wider.independent(maxJam*max(fast.lanes, index.Type.Lanes)) == "" && len(wider.guards) == 0 {
			if t := fast.test; fast.least > 0 {
				t.require(t.Op(ir.ULe, t.I32(int64(fast.least)), t.Op(ir.Sub, loop.Args[1], loop.Args[0])))
			}
			fast.test.Splice(wider.Region)
			if loop.Flags |= ir.Independent; stable {
				loop.Flags |= ir.Stable
			}
			for _, v := range blocked {
				v.Flags |= ir.Stable
			}
			return fast
		}
		fast.lanes = 0
	}
	if exact != nil || hoist && c.worthHoisting(h.before.Region, loop, facts.memory) {
		return fast
	}
	return nil
}

// worthHoisting reports whether the loop has lost a fair part of its work, or has gained addresses that can be tested.
func (c *context) worthHoisting(hoisted *ir.Region, loop *ir.Value, memory *analysis.Memory) bool {
	for _, v := range hoisted.Values {
		if v.Op == ir.Load && v.Type.Elem == ir.Ptr {
			return true
		}
	}
	return 4*c.total(hoisted) >= c.work(loop.Body(), memory)
}

// blockedLoads returns the loads that follow a store through another pointer, if they keep strided accesses from being bundled.
func (c *context) blockedLoads(foreach *ir.Value, memory *analysis.Memory) (loads []*ir.Value) {
	var stores []*ir.Value
	strided := 0
	for _, v := range foreach.Body().Values {
		if !analysis.IsAccess(v) {
			continue
		}
		if stride, ok := gangStride(memory.Address(v)); ok && stride > v.Accessed().Elem.Size() && (len(stores) > 0 || v.Op == ir.Scatter) {
			strided++
		}
		if v.Op.Has(ir.Writes) {
			stores = append(stores, v)
			continue
		}
		if slices.ContainsFunc(stores, func(store *ir.Value) bool { return !sameBase(v, store) && memory.Conflict(v, store) }) {
			loads = append(loads, v)
		}
	}
	if strided < 2 || c.Opt.DisableCoalescing {
		return nil
	}
	return loads
}
