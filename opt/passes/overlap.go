package passes

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// Arguments may overlap, and the result must be as if each gang ran in turn. So before
// several iterations of a loop run together, either its addresses prove them independent,
// or a test at run time does. This file makes that test.

// maxOverlapTests is the most pairs of arrays that are compared ahead of one loop.
const maxOverlapTests = 24

// fewStreams is the most for which a test that fails is tried again more exactly.
const fewStreams = 6

// A stream is the accesses in a loop whose addresses differ by constants.
type stream struct {
	*analysis.Address
	accesses []*ir.Value
	lo, hi   int64 // the bytes that they cover, from the base and terms
	writes   bool
}

// An overlapTest decides whether iterations of a loop may run together.
type overlapTest struct {
	*bounder
	memory *analysis.Memory
	// together is the number of consecutive values of the loop's counter that run at once.
	counter  *ir.Value
	together int64
	// stable asks also that no access touch what an earlier store of its own iteration wrote through another pointer.
	stable bool

	order    map[*ir.Value]int // of the accesses, by their ancestors in the loop's own region
	streams  []*stream
	obstacle *ir.Value // an effect that no test can move

	outer map[*ir.Value]map[basePair]bool // what the tests of other loops have shown
	apart map[basePair]bool               // the arrays that this one shows to be wholly apart

	conditions int
	guards     map[*stream]*guard // the loads that must be tested where they happen
}

// newOverlapTest starts a test, in a region of its own, for the loop that has the counter.
func (c *context) newOverlapTest(memory *analysis.Memory, counter *ir.Value) *overlapTest {
	loop := counter.Region().Owner
	t := &overlapTest{
		bounder: newBounder(aside(loop), loop, memory.Ranges), memory: memory, counter: counter,
		order: map[*ir.Value]int{}, guards: map[*stream]*guard{},
		outer: c.apart, apart: map[basePair]bool{},
	}
	t.findStreams()
	return t
}

// require adds a condition to the test. Until that is emitted, an Assume stands for it.
func (t *overlapTest) require(condition *ir.Value) {
	t.Do(ir.Assume, condition)
	t.conditions++
}

// choose emits the test, which stops at the first condition that fails, and the code for each outcome.
//
//	block ^done { block ^failed { if not c { break ^failed }; ...; break ^done passed }; yield failed }
func (t *overlapTest) choose(b *ir.Builder, results []ir.Type, passed, failed ir.Arm) *ir.Value {
	return b.Block(results, func(b *ir.Builder) []*ir.Value {
		done := b.Region.Owner
		b.Block(nil, func(b *ir.Builder) []*ir.Value {
			for _, v := range t.Region.Values {
				if v.Op != ir.Assume {
					b.Keep(v)
					continue
				}
				leaveUnless(b, v.Args[0], b.Region.Owner)
			}
			b.Break(done, passed(b)...)
			return nil
		})
		return failed(b)
	})
}

// leaveUnless breaks out of the block if c is false. Of two alternatives it tries the first alone, if it can.
func leaveUnless(b *ir.Builder, c, block *ir.Value) {
	first, otherwise := c, breaking(block)
	if c.Op == ir.Or {
		first, otherwise = c.Args[0], func(b *ir.Builder) []*ir.Value { leaveUnless(b, c.Args[1], block); return nil }
	}
	b.If(b.Op(ir.Not, first), otherwise, ir.Yielding()).Flags = ir.Unlikely
}

// proviso ends a remark about code that depends on the test.
func (t *overlapTest) proviso() string {
	return choose(t.conditions+len(t.guards) > 0, ", if its arrays do not overlap", "")
}

// unwritten adds to the test that the loop writes nothing which some loads ahead of it have read.
func (t *overlapTest) unwritten(loads []*ir.Value) bool {
	var read []*stream
	for _, v := range loads {
		read = t.add(read, v)
	}
	for _, x := range read {
		for _, y := range t.streams {
			if y.writes && !t.memory.Distinct(x.Base, y.Base) && (t.extent(x, nil).lo == nil || t.extent(y, nil).lo == nil || !t.disjoint(x, y)) {
				return false
			}
		}
	}
	return t.obstacle == nil
}

// independent adds to the test that so many iterations may run together. If there can be no such test, it says why.
func (t *overlapTest) independent(together int) (why string) {
	if t.obstacle != nil {
		return "its " + describe(t.obstacle) + " must keep its order"
	}
	t.together = int64(together)
	tests := 0
	for i, x := range t.streams {
		for _, y := range t.streams[:i+1] {
			if !x.writes && !y.writes || t.memory.Distinct(x.Base, y.Base) || t.proven(x, y) {
				continue
			}
			if x != y {
				tests++
			}
			if tests > maxOverlapTests {
				return "it uses too many arrays to test for overlap"
			}
			if !t.separate(x, y) {
				return "one iteration may use memory that another writes"
			}
		}
	}
	return ""
}

// findStreams sorts the accesses of the loop into streams, and notes any other effect.
func (t *overlapTest) findStreams() {
	for position, top := range t.loop.Body().Values {
		walkLiving(top, func(v *ir.Value) {
			switch {
			case analysis.IsAccess(v):
				t.order[v], t.streams = position, t.add(t.streams, v)
			case analysis.Traits(v)&(ir.Reads|ir.Writes) != 0 && v.Op != ir.Prefetch && v.Op != ir.Assume:
				t.obstacle = v
			}
		})
	}
}

// add enters an access in its stream.
func (t *overlapTest) add(streams []*stream, v *ir.Value) []*stream {
	a := t.memory.Address(v)
	if analysis.IsConstant(a.Base) {
		return streams
	}
	lo, hi := t.memory.Span(v)
	i := slices.IndexFunc(streams, func(s *stream) bool { return s.Parallel(a) })
	if i < 0 {
		i, streams = len(streams), append(streams, &stream{Address: a, lo: lo, hi: hi})
	}
	s := streams[i]
	s.accesses, s.lo, s.hi, s.writes = append(s.accesses, v), min(s.lo, lo), max(s.hi, hi), s.writes || v.Op.Has(ir.Writes)
	return streams
}

// A basePair is two arrays.
type basePair struct{ x, y *ir.Value }

// proven reports whether the test of an enclosing loop has shown the arrays of x and y apart.
func (t *overlapTest) proven(x, y *stream) bool {
	for r := t.loop.Region(); r != nil; r = r.Outer() {
		if apart := t.outer[r.Owner]; apart[basePair{x.Base, y.Base}] {
			return true
		}
	}
	return false
}

// step returns how far s moves with each value of the counter, if nothing else moves it.
func (t *overlapTest) step(s *stream) (bytes int64, ok bool) {
	moves := func(v *ir.Value) bool { return v != t.counter && (v.Type.Varying() || v.Inside(t.loop)) }
	return s.Scale(t.counter), !moves(s.Base) && !slices.ContainsFunc(s.Terms, func(term analysis.Term) bool { return moves(term.Value) })
}

// separate adds to the test that x and y do not interfere, or reports that it cannot.
func (t *overlapTest) separate(x, y *stream) bool {
	step, regular := t.step(x)
	other, ok := t.step(y)
	together := regular && ok && other == step && step != 0
	// Two arrays are wholly apart if all their streams are, which those that move together need not be.
	for _, pair := range []basePair{{x.Base, y.Base}, {y.Base, x.Base}} {
		apart, seen := t.apart[pair]
		t.apart[pair] = (apart || !seen) && !together && x.Base != y.Base
	}
	switch {
	case x == y && together:
		return t.inStep(x, x, step)
	case x == y:
		return t.rowsApart(x)
	case !together:
		return t.disjoint(x, y)
	}
	// They move together, so only the distance between them matters.
	distance := t.Op(ir.Sub, t.address(y.Address, t.counter).lo, t.address(x.Address, t.counter).lo)
	reach := (t.together - 1) * max(step, -step)
	nearest, farthest := x.lo-y.hi-reach+1, x.hi-y.lo+reach-1
	apart := t.Op(ir.ULt, t.I64(farthest-nearest), t.OpConst(ir.Sub, distance, nearest))
	var otherwise []*ir.Value
	if t.inStep(x, y, step) {
		otherwise = append(otherwise, t.OpConst(ir.Eq, distance, 0))
	}
	// Short arrays may lie within that reach of each other and still not meet, which matters to a long body.
	if p, q := t.extent(x, nil), t.extent(y, nil); p.lo != nil && q.lo != nil && holds(t.loop.Body(), ir.Loop) && len(t.streams) <= fewStreams {
		otherwise = append(otherwise, t.Op(ir.Or, t.Op(ir.Le, p.hi, q.lo), t.Op(ir.Le, q.hi, p.lo)))
	}
	if len(otherwise) > 0 {
		apart = t.Op(ir.Or, apart, combine(t.Builder, ir.Or, otherwise))
	}
	t.require(apart)
	return true
}

// rowsApart adds to the test that the counter moves s by a whole row, which no iteration leaves.
func (t *overlapTest) rowsApart(s *stream) bool {
	for _, term := range s.Terms {
		row := slices.Index(term.Value.Args, t.counter)
		if term.Value.Op != ir.Mul || row < 0 || term.Value.Args[1-row].Inside(t.loop) || !t.ranges.Exact(term.Value) || term.Scale < 0 {
			continue
		}
		// The rest of the address is bounded over all iterations, so it may mention the counter too.
		within, length := t.extent(s, term.Value), t.of(term.Value.Args[1-row])
		if within.lo != nil && length.lo != nil && !t.counter.Type.Varying() {
			t.require(t.Op(ir.Le, t.Op(ir.Sub, within.hi, within.lo), t.OpConst(ir.Mul, length.lo, term.Scale)))
			return true
		}
	}
	if within, step := t.extent(s, t.counter), s.Scale(t.counter); step > 0 && within.lo != nil && !t.counter.Type.Varying() {
		t.require(t.OpConst(ir.Le, t.Op(ir.Sub, within.hi, within.lo), step))
		return true
	}
	return false
}

// inStep reports whether two streams would keep their dependences if they had the same base.
func (t *overlapTest) inStep(x, y *stream, step int64) bool {
	for _, u := range x.accesses {
		for _, v := range y.accesses {
			if (u.Op.Has(ir.Writes) || v.Op.Has(ir.Writes)) && (t.overtakes(u, v, step) || t.overtakes(v, u, step)) {
				return false
			}
		}
	}
	return true
}

// overtakes reports whether u, of some iteration, would newly come before a v that touches the same bytes.
func (t *overlapTest) overtakes(u, v *ir.Value, step int64) bool {
	if t.order[u] > t.order[v] {
		return false
	}
	uLo, uHi := t.memory.Span(u)
	vLo, vHi := t.memory.Span(v)
	first := int64(1)
	if t.stable && u.Op.Has(ir.Writes) && !sameBase(u, v) {
		first = 1 - t.together
	}
	for later := first; later < t.together; later++ {
		if uLo+later*step < vHi && vLo < uHi+later*step {
			return true
		}
	}
	return false
}

// extent returns the first byte that s touches in the whole loop, and the one after its last.
func (t *overlapTest) extent(s *stream, skip *ir.Value) interval {
	in := t.address(s.Address, skip)
	if in.lo == nil {
		return in
	}
	for _, term := range s.Terms {
		if term.Value != skip {
			t.limitSpread(term)
		}
	}
	return t.bounder.add(in, interval{t.I64(s.lo), t.I64(s.hi)})
}

// limitSpread adds to the test that a term's interval is not so long that an extent would wrap round
// the address space, as it is when the greatest int64 stands for "no limit".
func (t *overlapTest) limitSpread(term analysis.Term) {
	const addressSpace = 1 << 56
	in, most := t.of(term.Value), addressSpace/max(term.Scale, -term.Scale)
	if in.lo != in.hi && !t.ranges.Of(term.Value).In(analysis.Range{Lo: -most, Hi: most}) {
		t.require(t.OpConst(ir.ULe, t.Op(ir.Sub, in.hi, in.lo), most))
	}
}

// disjoint adds to the test that x and y have no byte in common in the whole loop, or reports that it cannot.
func (t *overlapTest) disjoint(x, y *stream) bool {
	p, q := t.extent(x, nil), t.extent(y, nil)
	switch {
	case x.Base == y.Base && (p.lo == nil || q.lo == nil):
		return false
	case p.lo != nil && q.lo != nil:
		t.require(t.Op(ir.Or, t.Op(ir.Le, p.hi, q.lo), t.Op(ir.Le, q.hi, p.lo)))
		return true
	case p.lo != nil:
		return t.guard(y, p)
	}
	return q.lo != nil && t.guard(x, q)
}
