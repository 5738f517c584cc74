package randprog

import (
	"slices"
	"strconv"
)

// sequence builds statements in the current scope.
func (g *generator) sequence(count int) (list []*stmt) {
	for range count {
		g.fuel--
		w := g.statements
		if g.depth >= g.nesting || g.fuel < 0 {
			w.branch, w.loop, w.cases, w.serial, w.unmasked, w.foreach = 0, 0, 0, 0, 0, 0
		}
		list = g.maybe(list, choose(g.Rand, []option[stmt]{
			{w.declare, g.declareAny},
			{w.array, g.declareArray},
			{w.pointer, g.declarePointer},
			{w.assign, g.assignLocal},
			{w.store, g.store},
			{w.accumulate, g.accumulate},
			{w.call, g.callStatement},
			{w.pack, g.packStatement},
			{w.branch, g.branch},
			{w.loop, g.loop},
			{w.cases, g.switchOn},
			{w.jump, g.conditionalJump},
			{w.serial, g.serialLoop},
			{w.unmasked, g.unmaskedBlock},
			{w.foreach, g.innerForeach},
		}))
	}
	return list
}

// block builds a nested block, which passes on to an outer variable what it has computed and not used.
func (g *generator) block() []*stmt {
	defer func(outer scope) { g.scope = outer }(g.scope)
	outer := g.visible
	g.depth++
	g.allOn = false
	// Passes treat a block that is only a few operations long in ways of its own.
	if g.chance(25) && !g.fn.pure {
		if v := g.find(func(v *variable) bool { return g.assignable(v) && !v.indexed() }); v != nil {
			return []*stmt{do(g.update(placeOf(v, g.IntN(len(v.elem.fields))), 0))}
		}
	}
	list := g.sequence(1 + g.IntN(g.size))
	left := g.unread(len(outer))
	heir := g.find(func(v *variable) bool {
		return g.assignable(v) && v.varying && !v.indexed() && v.elem.fields[0].kind != boolean && slices.Contains(outer, v)
	})
	if len(left) > 0 && heir != nil {
		target := placeOf(heir, g.IntN(len(heir.elem.fields)))
		return append(list, do(assignment("", target, g.mixture(append(left, target.clone()), heir.elem.fields[target.field], true))))
	}
	if len(left) > 0 {
		return g.maybe(list, g.accumulateFrom(left))
	}
	return list
}

func (g *generator) declaration(v variable, initializers ...*expr) *stmt {
	v.pending, v.allLanes = true, g.allOn
	return &stmt{form: declare, vars: []*variable{g.show(g.newVariable("v", v))}, exprs: initializers}
}

func (g *generator) declareAny() *stmt {
	varying := !g.fn.uniform && !g.chance(max(g.uniformWrites, 8))
	if s := g.element(); s.isStruct() {
		if whole := g.structValue(s, varying); whole != nil && g.chance(75) {
			return g.declaration(variable{elem: s, varying: varying}, whole)
		}
		return g.declareStruct(s, varying)
	}
	if g.chance(8 + g.effects/2) {
		return g.declaration(variable{elem: scalarOf(boolean, boolean.limits()), varying: varying}, g.test(varying))
	}
	return g.declareScalar(varying)
}

func (g *generator) declareStruct(s *element, varying bool) *stmt {
	return g.declaration(variable{elem: s, varying: varying}, mapped(s.fields, func(f field) *expr { return g.fitted(f, varying, 1) })...)
}

// declareScalar gives a variable one of the program's types, or just the range of its first value.
func (g *generator) declareScalar(varying bool) *stmt {
	elem := g.scalarElement()
	if g.chance(g.effects) {
		return g.declaration(variable{elem: elem, varying: varying}, g.fitTo(g.effect(varying, 2), elem.fields[0]))
	}
	if g.kernel && g.chance(70) {
		value := g.value(g.workingKind(), varying, g.IntN(g.height+1))
		b := value.bounds.union(between(0, 15))
		return g.declaration(variable{elem: scalarOf(value.kind, b), varying: varying}, value)
	}
	return g.declaration(variable{elem: elem, varying: varying}, g.fitted(elem.fields[0], varying, g.IntN(g.height+1)))
}

func (g *generator) declareArray() *stmt {
	v := variable{elem: g.scalarElement(), holder: array, length: pick(g.Rand, 2, 3, 4, 4, 8), varying: !g.fn.uniform && g.chance(75)}
	items, f, constants := make([]*expr, v.length), v.elem.fields[0], g.chance(30)
	for i := range items {
		if constants {
			items[i] = constantOf(f.kind, f.bounds.draw(f.kind, g.Rand))
		} else {
			items[i] = g.fitted(f, v.varying, 0)
		}
	}
	return g.declaration(v, items...)
}

// Totals have room for all the addends of the longest run.
var (
	totalBounds  = bounds{-1 << 20, 1 << 20, 1}
	addendBounds = bounds{-255, 255, 1}
)

func (g *generator) declareTotal() *stmt {
	k, fold := g.workingKind(), pick(g.Rand, "+", "+", "+", "min", "max")
	if k.signed() && fold == "+" {
		k = max(k, i32)
	}
	b := k.limits()
	if k.float() {
		b = totalBounds
	} else if k.signed() && fold == "+" {
		b = between(-1<<30, 1<<30)
	}
	start := number(k, pick(g.Rand, 0.0, 0, 0, 7))
	return g.declaration(variable{elem: scalarOf(k, b), varying: true, role: total, fold: fold}, start)
}

func (g *generator) accumulate() *stmt { return g.accumulateFrom(nil) }

// accumulateFrom folds a mixture of the given values, or of others if there are none, into a total.
func (g *generator) accumulateFrom(values []*expr) *stmt {
	v := g.find(func(v *variable) bool { return v.role == total })
	if v == nil {
		return nil
	}
	f := v.elem.fields[0]
	if v.fold != "+" {
		return do(assignment("", read(v), operate(v.fold, read(v), g.mixture(values, f, true))))
	}
	switch {
	case values == nil && g.chance(15):
		v.pending = true
		return do(step("+", placeOf(v, 0), true))
	case f.kind.float():
		f.bounds = addendBounds
	case f.kind.signed():
		f.bounds = between(-1<<16, 1<<16-1)
	}
	return do(assignment(pick(g.Rand, "+", "+", "+", "-"), read(v), g.mixture(values, f, true)))
}

// assignable reports whether the current function may assign to a variable that is no buffer.
func (g *generator) assignable(v *variable) bool {
	return !v.readOnly && v.role == ordinary && !v.isPointer() && (v.varying || g.uniformWrites > 0) &&
		(!g.fn.pure || !v.global) && (!g.fn.uniform || !v.varying)
}

func (g *generator) assignLocal() *stmt {
	v := g.find(g.assignable)
	if v == nil {
		return nil
	}
	if v.elem.isStruct() && g.chance(30) {
		if whole := g.structValue(v.elem, v.varying); whole != nil {
			return do(assignment("", placeOf(v, wholeStruct), whole))
		}
	}
	return do(g.update(g.partOf(v, g.IntN(len(v.elem.fields)), v.varying || g.chance(30) && !g.fn.uniform, 1), g.height))
}

// update assigns to a place: with an operator or ++ if the result is sure to fit, and often from its old value.
func (g *generator) update(target *expr, height int) *expr {
	f, varying := field{target.kind, target.bounds}, target.isVarying()
	if f.kind == boolean {
		return assignment("", target, g.condition(varying, height))
	}
	value := g.value(f.kind, varying, height)
	if !target.v.isPointer() && g.chance(60) || g.chance(20) {
		if g.chance(25) {
			value = number(f.kind, 1)
		}
		value = g.arithmetic(g.operator(f.kind), target.clone(), value)
	}
	value = g.fitTo(value, f)
	if value.form != binary || value.args[0].String() != target.String() {
		return assignment("", target, value)
	}
	if (value.op == "+" || value.op == "-") && value.args[1].String() == number(f.kind, 1).String() {
		target.v.pending = true
		return step(value.op, target, g.chance(50))
	}
	return assignment(value.op, target, value.args[1])
}

func (g *generator) packStatement() *stmt {
	count := g.find(func(v *variable) bool { return v.role == cursor && !v.isPointer() })
	if count == nil || len(g.entry.params) > 12 {
		return nil
	}
	f := field{i32, i32.limits()}
	out := g.parameter("packed", variable{elem: scalarOf(f.kind, f.bounds), holder: pointer, role: cursor})
	at := &expr{form: address, v: out, args: []*expr{read(count)}}
	packed := &expr{form: crossLane, op: "pack", kind: i32, args: []*expr{at, g.fitted(f, true, 1)}}
	return when(g.test(true), do(assignment("+", read(count), packed)))
}

// test builds the condition of a statement, which may have effects.
func (g *generator) test(varying bool) *expr {
	if !g.chance(g.effects) {
		return g.condition(varying, min(g.height, 2))
	}
	second := g.comparison(g.effect(varying && g.chance(60), 1))
	if g.chance(20) {
		return second
	}
	return connect(pick(g.Rand, "&&", "||"), g.test(varying && g.chance(80)), second)
}

// effect builds a value that changes something, where nothing else in the statement is unsequenced with it.
func (g *generator) effect(varying bool, height int) *expr {
	return choose(g.Rand, []option[expr]{
		{6, func() *expr {
			v := g.find(func(v *variable) bool { return g.assignable(v) && !v.indexed() && (varying || !v.varying) })
			if v == nil {
				return nil
			}
			return g.update(placeOf(v, g.IntN(len(v.elem.fields))), 1)
		}},
		{3 * min(height, 1), func() *expr {
			test, first := g.condition(varying, 1), g.effect(varying, height-1)
			return either(test, first, g.convert(g.effect(varying, height-1), first.kind))
		}},
		{min(g.calls, 4), func() *expr { return g.call(g.scalarElement(), varying, false) }},
		{1, func() *expr { return g.value(g.workingKind(), varying, 1) }},
	})
}

func (g *generator) varyingTest() bool { return !g.fn.uniform && !g.chance(g.uniformTests) }

// coherent spells a control statement in its plain or its coherent form.
func (g *generator) coherent(keyword string) string {
	if g.chance(10) {
		return "c" + keyword
	}
	return keyword
}

func (g *generator) branch() *stmt {
	s := when(g.test(g.varyingTest()))
	s.keyword = g.coherent("if")
	s.blocks[0] = g.blockWithExit()
	if g.chance(45) {
		s.blocks[1] = g.blockWithExit()
	}
	return s
}

func (g *generator) blockWithExit() []*stmt {
	body := g.block()
	if g.chance(4 * g.statements.jump) {
		return g.maybe(body, g.jump())
	}
	return body
}

func (g *generator) jump() *stmt {
	weight := func(open bool) int { return int(truth(open)) }
	return choose(g.Rand, []option[stmt]{
		{weight(g.canBreak), func() *stmt { return &stmt{form: breakOut, keyword: "break"} }},
		{weight(g.canContinue), func() *stmt { return &stmt{form: continueOn, keyword: "continue"} }},
		{weight(g.canReturn), func() *stmt { return g.returnStatement(nil) }},
	})
}

// conditionalJump mostly leaves on a narrow condition, so that what follows still runs.
func (g *generator) conditionalJump() *stmt {
	exit := g.jump()
	if exit == nil {
		return nil
	}
	varying := g.varyingTest()
	test := g.test(varying)
	if g.chance(50) {
		test = connect("&&", test, g.condition(varying, 0))
	}
	return when(test, exit)
}

func (g *generator) unrollPragma() string {
	if !g.chance(12) {
		return ""
	}
	return pick(g.Rand, "unroll", "nounroll", "unroll "+strconv.Itoa(2+g.IntN(4)), "unroll(4)")
}

// tripCount returns a small number that is not negative.
func (g *generator) tripCount(varying bool) *expr {
	switch {
	case varying || g.chance(20):
		return g.fitted(field{i32, between(0, pick(g.Rand, 3.0, 3, 7))}, varying, 1)
	case g.fn == g.entry && g.depth < 2 && g.chance(60):
		return read(g.turns)
	}
	return integer(1 + g.IntN(5))
}

// loop builds a loop that a counter brings to an end, whatever else does.
func (g *generator) loop() *stmt {
	defer func(outer scope) { g.scope = outer }(g.scope)
	varying := g.varyingTest()
	count := g.tripCount(varying)
	if !varying || g.chance(30) {
		return g.countedLoop(count, varying)
	}
	end := g.declaration(variable{elem: scalarOf(i32, count.bounds.union(between(0, 1))), varying: true, readOnly: true}, count)
	return scoped(end, g.countedLoop(read(end.vars[0]), true))
}

func (g *generator) countedLoop(count *expr, varying bool) *stmt {
	k := g.newCounter(varying && g.chance(85) || !g.fn.uniform && g.chance(15), mostCount+2)
	if !k.varying && varying {
		return g.loopBody(countTo(k, integer(0), count, step("+", read(k), true), nil))
	}
	switch g.IntN(8) {
	case 0:
		down := countTo(k, count, integer(0), step("-", read(k), false), nil)
		down.exprs[1].op = ">"
		return g.loopBody(down)
	case 1:
		return g.loopBody(countTo(k, integer(g.IntN(2)), count, assignment("+", read(k), integer(2)), nil))
	case 2, 3:
		return g.whileLoop(k, count)
	}
	return g.loopBody(countTo(k, integer(0), count, step("+", read(k), g.chance(50)), nil))
}

func (g *generator) whileLoop(k *variable, count *expr) *stmt {
	s := &stmt{form: whileLoop, keyword: "while", blocks: [][]*stmt{nil}}
	switch g.IntN(3) {
	case 0:
		s.form, s.keyword = doLoop, "do"
		s.exprs = []*expr{compare(">", step("-", read(k), true), integer(0))}
	case 1:
		s.exprs = []*expr{compare(">", step("-", read(k), true), integer(0))}
	default:
		s.exprs = []*expr{compare(">", read(k), integer(0))}
		s.blocks[0] = []*stmt{do(assignment(pick(g.Rand, "-", ">>"), read(k), integer(1)))}
	}
	return scoped(&stmt{form: declare, vars: []*variable{k}, exprs: []*expr{count}}, g.loopBody(s))
}

// loopBody finishes a loop that has its header.
func (g *generator) loopBody(s *stmt) *stmt {
	test := truth(s.form == forLoop)
	s.keyword, s.pragma = g.coherent(s.keyword), g.unrollPragma()
	if !g.chance(g.uniformTests) && g.chance(35) {
		s.exprs[test] = connect("&&", s.exprs[test], g.test(g.varyingTest()))
	}
	g.canBreak, g.canContinue = true, true
	s.blocks[0] = append(s.blocks[0], g.block()...)
	return s
}

func (g *generator) switchOn() *stmt {
	defer func(outer scope) { g.scope = outer }(g.scope)
	selector := g.fitted(field{pick(g.Rand, i32, i32, u32, i64, u8), between(0, pick(g.Rand, 3.0, 7))}, g.varyingTest(), 1)
	s := &stmt{form: switchOn, exprs: []*expr{selector}, labels: g.Perm(5)[:1+g.IntN(4)]}
	if g.chance(70) {
		s.labels = slices.Insert(s.labels, min(g.IntN(8), len(s.labels)), defaultLabel)
	}
	g.canBreak = true
	for range s.labels {
		var body []*stmt
		if g.chance(85) {
			body = g.block()
		}
		if g.chance(55) {
			body = append(body, &stmt{form: breakOut, keyword: "break"})
		} else if g.chance(30) {
			body = g.maybe(body, g.jump())
		}
		s.blocks = append(s.blocks, body)
	}
	return s
}

func (g *generator) serialLoop() *stmt {
	defer func(outer scope) { g.scope = outer }(g.scope)
	s := &stmt{form: eachActive, keyword: "foreach_active"}
	elem := scalarOf(i64, between(0, mostLanes))
	if g.chance(60) {
		elem = scalarOf(pick(g.Rand, i32, u32, i64, i16), between(0, 3))
		s = &stmt{form: eachUnique, keyword: "foreach_unique", exprs: []*expr{g.fitted(elem.fields[0], true, 1)}}
	}
	s.vars = []*variable{g.show(g.newVariable("each", variable{elem: elem, readOnly: true, pending: true}))}
	g.canBreak, g.canContinue, g.canReturn, g.inForeach = false, true, false, true
	s.blocks = [][]*stmt{g.block()}
	return s
}

// wakeAllLanes hides what only the active lanes hold, and closes the ways out.
func (g *generator) wakeAllLanes() {
	g.visible = slices.DeleteFunc(slices.Clone(g.visible), func(v *variable) bool { return !v.allLanes })
	g.canBreak, g.canContinue, g.canReturn = false, false, false
}

func (g *generator) unmaskedBlock() *stmt {
	if g.fn != g.entry {
		return nil
	}
	defer func(outer scope) { g.scope = outer }(g.scope)
	g.wakeAllLanes()
	return &stmt{form: unmasked, keyword: "unmasked", blocks: [][]*stmt{g.block()}}
}

// innerForeach builds a foreach under a mask, which it ignores.
func (g *generator) innerForeach() *stmt {
	if g.fn != g.entry || g.inForeach {
		return nil
	}
	defer func(outer scope) { g.scope = outer }(g.scope)
	g.wakeAllLanes()
	g.depth = max(g.depth+1, g.nesting-1)
	return g.foreach("foreach", 0)
}
