package randprog

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

const (
	mostLength  = 400 // elements in a row
	mostCount   = 9   // rows, and turns of an inner loop
	mostBuffers = 7
	mostScalars = 3
)

// Generate returns the program that a seed stands for. Consecutive seeds take the profiles in turn.
func Generate(seed uint64) *Program {
	p := &Program{seed, &profiles[seed%uint64(len(profiles))], &function{}}
	p.entry.name = fmt.Sprintf("%s%d", p.profile.name, seed)
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 1)), profile: p.profile, entry: p.entry, fuel: 12 * p.profile.size}
	g.scope = scope{fn: p.entry, allOn: true}
	g.chooseElements()
	p.entry.body = g.entryBody()
	return p
}

type generator struct {
	*rand.Rand
	*profile
	scope
	entry    *function
	elements []*element // the program's few types, so that variables, parameters and buffers often agree
	globals  []*variable
	helpers  []*function
	names    uint64
	// fuel is the number of statements left before blocks stop nesting.
	fuel int
	// n, rows and turns are the entry's parameters for the lengths of loops.
	n, rows, turns *variable
}

// A scope is what the generator knows of the point that it has reached. It is saved and restored by value.
type scope struct {
	fn      *function
	visible []*variable
	depth   int
	// allOn holds where no lane can be off.
	allOn                            bool
	canBreak, canContinue, canReturn bool
	inForeach                        bool
	// end is what the index of the enclosing foreach stays below.
	end *expr
	// callDepth is the number of helpers being built.
	callDepth int
}

func (g *generator) chance(percent int) bool { return g.IntN(100) < percent }

// newVariable names a variable without bringing it into scope.
func (g *generator) newVariable(prefix string, v variable) *variable {
	g.names++
	v.id, v.name = g.names, fmt.Sprintf("%s%d", prefix, g.names)
	if v.global {
		v.name = g.entry.name + "_" + v.name
	}
	return &v
}

func (g *generator) show(v *variable) *variable {
	g.visible = append(slices.Clip(g.visible), v)
	return v
}

// parameter adds a parameter to the entry.
func (g *generator) parameter(prefix string, v variable) *variable {
	p := g.newVariable(prefix, v)
	g.entry.params = append(g.entry.params, p)
	return p
}

// candidates returns the variables in scope that pass a test, outermost first.
func (g *generator) candidates(ok func(*variable) bool) []*variable {
	list := slices.Clone(g.globals)
	if g.fn == g.entry {
		list = append(list, g.entry.params...)
	}
	return slices.DeleteFunc(append(list, g.visible...), func(v *variable) bool { return !ok(v) })
}

// find returns one of the candidates, with a leaning to the inner ones, or nil.
func (g *generator) find(ok func(*variable) bool) *variable {
	list := g.candidates(ok)
	if len(list) == 0 {
		return nil
	}
	return list[max(g.IntN(len(list)), g.IntN(len(list)))]
}

func (g *generator) chooseElements() {
	for range 1 + g.IntN(3) {
		g.elements = append(g.elements, &element{fields: []field{g.newField()}})
	}
	if !g.chance(2 * g.structs) {
		return
	}
	s := &element{name: g.entry.name + "_item"}
	alike, first := g.chance(60), g.newField()
	for range 2 + g.IntN(3) {
		if !alike {
			first = g.newField()
		}
		s.fields = append(s.fields, first)
	}
	g.elements = append(g.elements, s, s)
}

func (g *generator) newField() field {
	k := pick(g.Rand, g.kinds...)
	switch {
	case k.float():
		most := pick(g.Rand, 8.0, 30, 200)
		return field{k, bounds{-most, most, pick(g.Rand, 0, 0, 1, 2)}}
	case k.bits() < 32 || g.chance(40):
		return field{k, k.limits()}
	}
	most := pick(g.Rand, 15.0, 255, 1023, 65535, 1<<24-1)
	return field{k, between(max(k.limits().lo, pick(g.Rand, 0, -most-1)), most)}
}

func (g *generator) element() *element { return pick(g.Rand, g.elements...) }

func (g *generator) scalarElement() *element {
	for {
		if e := g.element(); !e.isStruct() {
			return e
		}
	}
}

// workingKind returns a kind to compute in.
func (g *generator) workingKind() kind { return g.widened(g.scalarElement().fields[0].kind) }

func (g *generator) widened(k kind) kind {
	if k.bits() < 32 && g.chance(g.widen) {
		return pick(g.Rand, i32, i32, i32, i32, i32, u32, i16, u16)
	}
	return k
}

func (g *generator) entryBody() []*stmt {
	g.n = g.parameter("n", variable{elem: scalarOf(i32, between(0, mostLength)), role: length, readOnly: true})
	g.rows = g.parameter("rows", variable{elem: scalarOf(i32, between(0, mostCount)), role: counter, readOnly: true})
	g.turns = g.parameter("turns", variable{elem: scalarOf(i32, between(0, mostCount)), role: counter, readOnly: true})
	body := g.prologue()
	for range pick(g.Rand, 1, 1, 1, 1, 1, 2) {
		body = append(body, g.gangLoop())
	}
	for _, v := range g.candidates(func(v *variable) bool { return !v.readOnly && v.holder == direct || v.role == visits }) {
		body = append(body, g.publish(v))
	}
	return body
}

// prologue declares what is carried across the gangs.
func (g *generator) prologue() (list []*stmt) {
	for again := g.totals; g.chance(again); again /= 3 {
		list = append(list, g.declareTotal())
	}
	for again := g.carried; g.chance(again); again = again * 2 / 3 {
		varying := !g.chance(g.uniformWrites)
		if g.chance(20) {
			v := variable{elem: g.scalarElement(), varying: varying, global: true, allLanes: true}
			g.globals = append(g.globals, g.newVariable("g", v))
			continue
		}
		f := g.scalarElement()
		value := g.fitted(f.fields[0], varying, 1)
		if varying && !g.kernel {
			value = g.fit(g.arithmetic("+", value, g.convert(laneFact("programIndex"), value.kind)), f.fields[0].bounds)
		}
		list = append(list, g.declaration(variable{elem: f, varying: varying}, value))
	}
	if g.chance(g.tallies) {
		tally := variable{elem: scalarOf(i32, between(0, mostSteps)), holder: array, length: 2 * mostLength, role: visits}
		list = append(list, g.declaration(tally, integer(0), integer(0)))
	}
	if g.statements.pack > 0 && g.chance(25) {
		list = append(list, g.declaration(variable{elem: scalarOf(i32, between(0, mostItems)), role: cursor}, integer(0)))
	}
	return list
}

// publish stores a variable that has outlived the gang loops in a buffer of its own.
func (g *generator) publish(v *variable) *stmt {
	value, index := read(v), integer(0)
	switch {
	case v.role == total && (g.unordered || g.chance(85)):
		value = cast(node(crossLane, "reduce "+v.fold, value.bounds, cast(value, max(value.kind, i32))), value.kind)
	case v.role == visits:
		value, index = placeOf(v, 0, laneFact("programIndex")), laneFact("programIndex")
	case v.varying:
		index = laneFact("programIndex")
	}
	out := g.parameter("out", variable{elem: v.elem, holder: pointer})
	return do(assignment("", placeOf(out, 0, index), value))
}

// gangLoop builds a loop that deals elements to the lanes.
func (g *generator) gangLoop() *stmt {
	defer func(outer scope) { g.scope = outer }(g.scope)
	g.allOn = false
	w := g.loops
	return choose(g.Rand, []option[stmt]{
		{w.foreach, func() *stmt { return g.foreach("foreach", 0) }},
		{w.grid, func() *stmt { return g.foreach("foreach", pick(g.Rand, 1, 1, 1, 2)) }},
		{w.tiled, func() *stmt { return g.foreach("foreach_tiled", 1) }},
		{w.rows, g.rowLoop},
		{w.gangs, g.loopOverGangs},
		{w.strided, g.loopOverLanes},
		{w.single, g.singleGang},
	})
}

func (g *generator) newCounter(varying bool, most float64) *variable {
	return g.show(g.newVariable("k", variable{elem: scalarOf(i32, between(0, most)), varying: varying, role: counter, readOnly: true, allLanes: !varying}))
}

func (g *generator) newLinear(start int) *variable {
	b := between(float64(start), float64(start+mostLength+mostLanes))
	return g.show(g.newVariable("i", variable{elem: scalarOf(i32, b), varying: true, role: linear, readOnly: true}))
}

func (g *generator) foreach(keyword string, outerDimensions int) *stmt {
	s := &stmt{form: foreach, keyword: keyword, pragma: g.unrollPragma()}
	for _, end := range []*expr{read(g.rows), integer(2)}[:outerDimensions] {
		s.vars, s.exprs = append(s.vars, g.newCounter(true, mostCount)), append(s.exprs, integer(0), end)
	}
	start := pick(g.Rand, 0, 0, 0, 0, 1, 3)
	first, end := integer(start), plus(read(g.n), start)
	if g.chance(10) {
		first, end = plus(read(g.turns), start), operate("+", end, read(g.turns))
	} else if !g.unordered && g.chance(15) {
		fixed := integer(start + pick(g.Rand, 1, 3, 4, 8, 9, 16, 32, 37, 64))
		end = pick(g.Rand, fixed, fixed, operate("min", end, fixed))
	}
	i := g.newLinear(start)
	i.allLanes = !g.unordered
	s.vars, s.exprs = append(s.vars, i), append(s.exprs, first, end)
	g.canBreak, g.canContinue, g.inForeach, g.end = false, true, true, end
	s.blocks = [][]*stmt{g.gangBody()}
	return s
}

// countTo is "for (v = start; v < end; next)".
func countTo(v *variable, start, end, next *expr, body []*stmt) *stmt {
	return &stmt{form: forLoop, keyword: "for", vars: []*variable{v}, exprs: []*expr{start, compare("<", read(v), end), next}, blocks: [][]*stmt{body}}
}

func (g *generator) rowLoop() *stmt {
	row := g.newCounter(false, mostCount)
	var body []*stmt
	if g.chance(30) {
		body = g.maybe(body, g.declarePointer())
	}
	return countTo(row, integer(0), read(g.rows), step("+", read(row), true), append(body, g.foreach("foreach", 0)))
}

func (g *generator) maybe(list []*stmt, s *stmt) []*stmt {
	if s == nil {
		return list
	}
	return append(list, s)
}

func (g *generator) loopOverGangs() *stmt {
	base := g.newVariable("base", variable{elem: g.n.elem})
	i := g.newLinear(0)
	g.canBreak, g.canContinue = true, true
	body := []*stmt{{form: declare, vars: []*variable{i}, exprs: []*expr{operate("+", read(base), laneFact("programIndex"))}}}
	if g.chance(30) { // The lanes past the end take part.
		body = g.maybe(body, g.accumulateFrom([]*expr{read(i)}))
	}
	body = append(body, when(compare("<", read(i), read(g.n)), g.gangBody()...))
	return countTo(base, integer(0), read(g.n), assignment("+", read(base), laneFact("programCount")), body)
}

func (g *generator) loopOverLanes() *stmt {
	i := g.newLinear(0)
	g.canBreak, g.canContinue = true, true
	return countTo(i, laneFact("programIndex"), read(g.n), assignment("+", read(i), laneFact("programCount")), g.gangBody())
}

// singleGang runs the body once with every lane on, behind a uniform test that gives it a scope.
func (g *generator) singleGang() *stmt {
	i := g.newLinear(0)
	first := &stmt{form: declare, vars: []*variable{i}, exprs: []*expr{laneFact("programIndex")}}
	return when(compare(">", read(g.n), integer(0)), append([]*stmt{first}, g.gangBody()...)...)
}

// gangBody loads a value or two, works on them, and stores what nothing has read.
func (g *generator) gangBody() []*stmt {
	outer := len(g.visible)
	var body []*stmt
	if tally := g.innermost(visits); tally != nil {
		body = append(body, do(step("+", placeOf(tally, 0, read(g.innermost(linear))), true)))
	}
	for range g.IntN(2) + int(truth(g.nesting > 1)) {
		body = append(body, g.declareScalar(true))
	}
	if g.statements.accumulate > g.statements.store && g.totals == 0 {
		body = append(body, g.declareTotal())
	}
	count := 1 + g.IntN(g.size)
	if g.chance(g.innerLoop) {
		body, count = append(body, g.loop()), count-1
	}
	body = append(body, g.sequence(count)...)
	if g.chance(60) {
		body = g.maybe(body, g.accumulate())
	}
	if left := g.unread(outer); len(left) > 0 || g.totals < 100 {
		body = append(body, g.storeResult(left))
	}
	return body
}

// unread returns the values, not yet read, of the variables from the given position in scope on.
func (g *generator) unread(from int) (values []*expr) {
	for _, v := range g.visible[from:] {
		if v.pending && !v.isPointer() {
			v.pending = false
			for f := range v.elem.fields {
				values = append(values, g.partOf(v, f, true, 0))
			}
		}
	}
	return values
}

// mixture folds values into one that fits f.
func (g *generator) mixture(values []*expr, f field, varying bool) *expr {
	k := g.widened(f.kind)
	values = slices.DeleteFunc(values, func(e *expr) bool { return e.isVarying() && !varying })
	if len(values) == 0 || g.chance(30) {
		values = append(values, g.value(k, varying, g.height))
	}
	sum := g.convert(values[0], k)
	for _, e := range values[1:] {
		op := "+"
		if !k.float() && !k.holds(sum.bounds.after(op, e.bounds)) {
			op = "^"
		}
		sum = g.arithmetic(op, sum, g.convert(e, k))
	}
	return g.fitTo(sum, f)
}
