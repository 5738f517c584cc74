package passes

import (
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// Limits on the copies of a foreach's body, in units of cost.
const (
	maxSplitBody    = 6000 // above this there is no copy for full gangs
	workPerMaskUse  = 400  // nor for a large body that has more than this for each use of its mask
	maxShortGangs   = 16   // gangs, of a foreach that is written out
	maxJammedBody   = 250  // or twice that, if it is mostly one chain
	maxUnrolledBody = 48   // all copies together
	tinyBody        = 8    // beside which counting and branching matter
	shortBody       = 36   // operations: the processor itself overlaps several iterations of so few
	longChain       = 44   // cycles of latency that the processor does not hide by itself
)

// A gangPlan says how many gangs of a foreach run in each iteration of its main loop, and how.
type gangPlan struct {
	count        int
	test         *overlapTest // if not nil, they run in lock step, provided that it passes
	pairs        bool         // and so do those left over, two at a time
	accumulators []ir.Op      // for each carried value: how its parts combine, or Invalid if it has one part
}

// planGangs decides on the main loop of a foreach.
func (c *context) planGangs(foreach *ir.Value, facts *loopFacts) gangPlan {
	plan := gangPlan{count: 1, accumulators: make([]ir.Op, len(foreach.Results))}
	wish, _ := foreach.Aux.(ir.Unroll)
	if c.Opt.Level < 2 || !c.Opt.UnrollLoops || foreach.Flags&ir.Unlikely != 0 || wish == ir.UnrollNever {
		return plan
	}
	chained := false
	for i := range foreach.Results {
		op, ok := analysis.Accumulator(facts.uses, facts.flow, foreach, i)
		if ok && !c.Opt.DisableWidening {
			plan.accumulators[i] = op
		} else {
			chained = true
		}
	}
	work, loops := c.work(foreach.Body(), facts.memory), holds(foreach.Body(), ir.Loop)
	switch {
	case wish > 1:
		plan.count = int(wish)
		return plan
	case loops:
	case len(foreach.Results) > 0 || work <= tinyBody && !inLoop(foreach):
		plan.count = 1 << min(2, log2(max(1, maxUnrolledBody/max(work, 1))))
	}
	chain := c.chain(foreach.Body(), foreach.Body().Params)
	hidden := !loops && (chain < longChain || foreach.Body().Size() < shortBody ||
		2*c.gathering(foreach.Body(), facts.memory) > work)
	if hidden || work > choose(!loops && chain > work/2, 2*maxJammedBody, maxJammedBody) || c.Opt.DisableWidening {
		return plan
	}
	if chained {
		c.missed(foreach, "carry only sums, minima and maxima, and reduce them after the loop",
			"does not interleave its gangs: each needs a value from the one before")
		return plan
	}
	return c.planJam(foreach, facts, plan)
}

// planJam puts the gangs of the plan in lock step, if that pays and a test can show it right.
func (c *context) planJam(foreach *ir.Value, facts *loopFacts, plan gangPlan) gangPlan {
	j := newJam(foreach, differing(foreach)...)
	count := c.jamCount(j)
	if count < 2 || !j.possible() {
		return plan
	}
	index := foreach.Body().Params[0]
	test := c.newOverlapTest(facts.memory, index)
	if foreach.Flags&ir.Independent == 0 {
		if why := test.independent(count * index.Type.Lanes); why != "" {
			c.missed(foreach, "", "does not interleave its gangs: %s", why)
			return plan
		}
	}
	plan.count, plan.test = count, test
	plan.pairs = (count > 2 || holds(foreach.Body(), ir.Loop)) && foreach.Flags&ir.Whole == 0 && newJam(foreach, foreach.Body().Params...).possible()
	return plan
}

// differing returns the parameters of a foreach that differ between full gangs.
func differing(foreach *ir.Value) []*ir.Value {
	params := foreach.Body().Params
	return append(params[:1:1], params[2:]...)
}

func log2(n int) (bits int) {
	for n > 1 {
		n, bits = n/2, bits+1
	}
	return bits
}

// work is total, for code whose gathers and scatters may yet become vector accesses.
func (c *context) work(r *ir.Region, memory *analysis.Memory) int {
	sum := c.total(r)
	r.Walk(func(v *ir.Value) {
		if v.Op == ir.Gather || v.Op == ir.Scatter {
			if stride, ok := gangStride(memory.Address(v)); ok {
				sum -= c.cost(v) - choose(stride == v.Accessed().Elem.Size(), 1, 4)*c.registers(v.Accessed())
			}
		}
	})
	return sum
}

// gathering returns the part of the work of r that is done lane by lane. It waits for no other, and needs every register.
func (c *context) gathering(r *ir.Region, memory *analysis.Memory) (sum int) {
	r.Walk(func(v *ir.Value) {
		if v.Op == ir.Gather || v.Op == ir.Scatter {
			if _, regular := gangStride(memory.Address(v)); !regular {
				sum += c.cost(v)
			}
		}
	})
	return sum
}

// loopFacts are the analyses that the loop passes share.
type loopFacts struct {
	memory *analysis.Memory
	uses   analysis.Uses
	flow   analysis.Flow
}

func (c *context) loopFacts(f *ir.Func) *loopFacts {
	return &loopFacts{c.memory(f), analysis.FindUses(f), analysis.FindFlow(f.Body)}
}

// identity returns what a further part of an accumulator starts from, given the first.
func identity(op ir.Op, first *ir.Value, f *ir.Func) *ir.Value {
	switch {
	case op == ir.Add && first.Type.Elem.IsFloat():
		return f.Const(first.Type, 1<<(first.Type.Elem.Bits()-1)) // -0, which changes not even a zero
	case op == ir.Add, op == ir.Xor:
		return f.Const(first.Type, 0)
	}
	return first
}
