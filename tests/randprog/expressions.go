package randprog

import (
	"math"
	"slices"
)

// value builds an expression of kind k that has no effects. It may be varying only if varying is set.
func (g *generator) value(k kind, varying bool, height int) *expr {
	if height <= 0 {
		return g.convert(g.leaf(k, varying), k)
	}
	operand := func() *expr { return g.value(k, varying, height-1-g.IntN(2)) }
	return choose(g.Rand, []option[expr]{
		{8, func() *expr { return g.value(k, varying, 0) }},
		{40, func() *expr {
			a, b := operand(), operand()
			if a.String() == b.String() {
				b = operand()
			}
			return g.arithmetic(g.operator(k), a, b)
		}},
		{g.filters, func() *expr { return g.weightedSum(k, varying) }},
		{18, func() *expr { return g.arithmetic(g.operator(k), operand(), g.constant(k)) }},
		{8, func() *expr { return g.shift(operand(), varying) }},
		{6, func() *expr { return g.unary(operand()) }},
		{7, func() *expr { return either(g.condition(varying, height-1), operand(), operand()) }},
		{6, func() *expr { return g.convert(g.value(g.widened(pick(g.Rand, g.kinds...)), varying, height-1), k) }},
		{2, func() *expr { return cast(g.condition(varying, height-1), k) }},
		{g.division, func() *expr { return g.divide(operand(), varying) }},
		{g.tables, func() *expr { return g.convert(g.tableEntry(varying), k) }},
		{g.calls, func() *expr { return g.convert(g.call(g.scalarElement(), varying, true), k) }},
		{g.crossLane * 2, func() *expr { return g.convert(g.acrossLanes(varying, height-1), k) }},
	})
}

// fitted builds a value that may be stored in f.
func (g *generator) fitted(f field, varying bool, height int) *expr {
	return g.fitTo(g.value(g.widened(f.kind), varying, height), f)
}

func (g *generator) leaf(k kind, varying bool) *expr {
	readable := func(v *variable) bool {
		return !v.isPointer() && v.role != total && v.role != cursor && v.role != visits && (varying || !v.varying)
	}
	from := func(ok func(*variable) bool) func() *expr {
		return func() *expr {
			v := g.find(func(v *variable) bool { return readable(v) && ok(v) })
			if v == nil {
				return nil
			}
			v.pending = false
			return g.partOf(v, g.IntN(len(v.elem.fields)), varying, 0)
		}
	}
	return choose(g.Rand, []option[expr]{
		{30, from(func(v *variable) bool { return v.pending })},
		{25, from(func(v *variable) bool { return v.role == ordinary && v.varying == varying })},
		{6, from(func(*variable) bool { return true })},
		{25, func() *expr { return g.load(varying) }},
		{4, g.scalarParameter},
		{3, func() *expr { return g.constant(k) }},
	})
}

func (g *generator) scalarParameter() *expr {
	if g.fn != g.entry {
		return nil
	}
	known := slices.DeleteFunc(slices.Clone(g.entry.params), func(v *variable) bool { return v.isPointer() || v.role != ordinary })
	if len(known) == mostScalars {
		return read(pick(g.Rand, known...))
	}
	return read(g.parameter("u", variable{elem: g.scalarElement(), readOnly: true}))
}

func (g *generator) constant(k kind) *expr {
	switch {
	case k.float():
		return number(k, pick(g.Rand, 0.5, 0.25, 1, 2, 3, -1, -1.5, 4, 10))
	case g.chance(15):
		return constantOf(k, k.limits().draw(k, g.Rand))
	case g.chance(10): // These lie at the edges of narrow lanes.
		return number(k, min(pick(g.Rand, 128.0, 255, 256, 257, 32767, 32768, 65535), k.limits().hi))
	case k.signed() && g.chance(15):
		return number(k, -float64(1+g.IntN(9)))
	}
	return number(k, pick(g.Rand, 1.0, 1, 2, 2, 3, 4, 5, 7, 8, 19, 54, 127))
}

func (g *generator) operator(k kind) string {
	if k.float() {
		return pick(g.Rand, "+", "+", "+", "-", "-", "*", "*", "*", "min", "max")
	}
	return pick(g.Rand, "+", "+", "+", "+", "-", "-", "*", "*", "*", "&", "|", "^", "^", "min", "max")
}

// arithmetic builds "a op b", narrowing the operands or working unsigned if it might overflow or round.
func (g *generator) arithmetic(op string, a, b *expr) *expr {
	k := a.kind
	risky := k.float() || k.signed() && (op == "+" || op == "-" || op == "*")
	if !risky || k.holds(a.bounds.after(op, b.bounds)) {
		return operate(op, a, b)
	}
	if k.signed() && g.chance(50) {
		return cast(operate(op, cast(a, k.unsigned()), cast(b, k.unsigned())), k)
	}
	room := k.bits() - 3
	if k.float() {
		room = int(math.Log2(k.limits().hi)) - mostFraction - 1
	}
	if op == "*" {
		room = (room + 1) / 2
	}
	safe := bounds{-math.Ldexp(1, room), math.Ldexp(1, room) - 1, mostFraction / 2}
	return operate(op, g.fit(a, safe), g.fit(b, safe))
}

// weightedSum is what filters and dot products are made of: loads, often neighbours, times constants or other values.
func (g *generator) weightedSum(k kind, varying bool) *expr {
	var sum, sample *expr
	for tap := range 2 + g.IntN(3) {
		if tap > 0 && sample.args[0].kind == i32 && g.chance(60) {
			sample = placeOf(sample.v, sample.field, plus(sample.args[0].clone(), 1))
		} else if sample = g.load(varying); sample == nil {
			return sum
		}
		term := g.convert(sample, k)
		switch g.IntN(4) {
		case 0:
			term = g.arithmetic("*", term, g.value(k, varying && g.chance(50), 0))
		case 1, 2:
			term = g.arithmetic("*", g.constant(k), term)
		}
		if tap > 0 {
			term = g.arithmetic(pick(g.Rand, "+", "+", "+", "-"), sum, term)
		}
		sum = term
	}
	if k.float() || g.chance(40) {
		return sum
	}
	count := min(pick(g.Rand, 1, 2, 4, 8, 9, 12), k.bits()-2)
	return operate(">>", g.arithmetic("+", sum, number(k, float64(int(1)<<count/2))), number(k, float64(count)))
}

func (g *generator) shift(a *expr, varying bool) *expr {
	k := a.kind
	if k.float() {
		return nil
	}
	count := number(k, float64(min(pick(g.Rand, 1, 1, 2, 3, 4, 7, 8, 8, 9, 12, 16, 31, 40), k.bits()-1)))
	if g.chance(25) {
		count = g.fit(g.value(k, varying, 0), between(0, float64(k.bits()-1)))
	}
	switch {
	case g.chance(65):
		return operate(">>", a, count)
	case k.signed() && (a.bounds.lo < 0 || !k.holds(a.bounds.after("<<", count.bounds))):
		return cast(operate("<<", cast(a, k.unsigned()), cast(count, k.unsigned())), k)
	}
	return operate("<<", a, count)
}

func (g *generator) unary(a *expr) *expr {
	k, b := a.kind, a.bounds
	most := b.magnitude()
	switch {
	case k.float() && g.chance(30):
		return rounded(pick(g.Rand, "floor", "ceil"), a)
	case k.float() && g.chance(15):
		a = g.fit(a, bounds{-255, 255, 1})
		return node(library, "sqrt", bounds{0, 255, 1}, operate("*", a, a.clone()))
	case g.chance(25):
		lo := max(k.limits().lo, pick(g.Rand, 0.0, 0, -128, -32768, 3))
		return clamped(a, between(lo, min(k.limits().hi, pick(g.Rand, 100.0, 127, 255, 255, 32767, 65535))))
	case !k.float() && (!k.signed() || !k.holds(between(-most, most))) || k.signed() && g.chance(30):
		return node(unary, "~", k.limits(), a)
	case g.chance(50):
		return node(library, "abs", bounds{0, most, b.fraction}, a)
	}
	return node(unary, "-", bounds{-b.hi, -b.lo, b.fraction}, a)
}

func rounded(op string, a *expr) *expr {
	return node(library, op, between(math.Floor(a.bounds.lo), math.Ceil(a.bounds.hi)), a)
}

// clamped limits a to the whole numbers of b.
func clamped(a *expr, b bounds) *expr {
	b = bounds{math.Ceil(b.lo), math.Floor(b.hi), a.bounds.fraction}
	return node(library, "clamp", b, a, number(a.kind, b.lo), number(a.kind, b.hi))
}

// divide divides by a constant, by a value that cannot be zero, or by one that is tested first.
func (g *generator) divide(a *expr, varying bool) *expr {
	k := a.kind
	if k.float() {
		a = g.fit(a, between(-255, 255))
		d := operate("max", g.fit(g.value(k, varying, 0), between(-255, 255)), number(k, 1))
		return node(binary, "/", a.bounds, operate("*", a, d), d.clone())
	}
	op, d := pick(g.Rand, "/", "%"), g.value(k, varying && g.chance(70), 0)
	if g.chance(35) {
		d = g.constant(k)
	}
	if k.signed() && a.bounds.lo <= k.limits().lo && d.bounds.lo < 0 {
		a = operate("|", a, number(k, 1))
	}
	switch {
	case d.bounds.lo > 0 || d.bounds.hi < 0:
		return operate(op, a, d)
	case d.form == place && g.chance(60):
		return either(compare("!=", d.clone(), number(k, 0)), operate(op, a, d), g.constant(k))
	}
	return operate(op, a, operate("|", d, number(k, 1)))
}

// convert converts e to k, first narrowing it if it might not fit. It passes nil on.
func (g *generator) convert(e *expr, k kind) *expr {
	switch {
	case e == nil || e.kind == k:
		return e
	case k == boolean:
	case k.float() && !k.holds(e.bounds):
		e = g.fit(e, between(-1024, 1023))
	case e.kind.float() && !k.float() && !k.holds(between(math.Floor(e.bounds.lo), e.bounds.hi)):
		e = cast(e, integerFor(e))
	}
	return cast(e, k)
}

// integerFor returns an integer kind that holds the whole part of a floating-point value.
func integerFor(e *expr) kind {
	if e.bounds.magnitude() < 1<<31 {
		return i32
	}
	return i64
}

// fitTo converts e to f's kind and bounds; a value that goes into a narrow kind is often saturated.
func (g *generator) fitTo(e *expr, f field) *expr {
	if e.kind.bits() > f.kind.bits() && !f.kind.float() && !e.bounds.within(f.bounds) && g.chance(35) {
		e = clamped(e, between(max(f.bounds.lo, e.kind.limits().lo), min(f.bounds.hi, e.kind.limits().hi)))
	}
	e = g.convert(e, f.kind)
	// Real kernels do not narrow their floats. Where this comes to rounding, the evaluator drops the run.
	if f.kind.float() && e.bounds.fraction <= mostFraction-1 && e.bounds.magnitude() < 1<<17 && g.kernel && g.chance(75) {
		return e
	}
	return g.fit(e, f.bounds)
}

// fit brings e within b, which includes 0 and 1, and keeps its kind.
func (g *generator) fit(e *expr, b bounds) *expr {
	k := e.kind
	if e.bounds.fraction > b.fraction {
		e = rounded("floor", e)
	}
	b.lo, b.hi = max(b.lo, k.limits().lo), min(b.hi, k.limits().hi)
	switch {
	case e.bounds.within(b):
		return e
	case e.form == constant:
		return constantOf(k, bounds{b.lo, b.hi, e.bounds.fraction}.draw(k, g.Rand))
	case g.chance(10) && b.magnitude() < 1<<50:
		return clamped(e, b)
	case k.float():
		return cast(g.fit(cast(e, integerFor(e)), between(math.Ceil(b.lo), math.Floor(b.hi))), k)
	}
	hi := min(b.hi, 1<<50-1)
	remainder := number(k, min(hi+1, k.limits().hi))
	if e.bounds.after("%", remainder.bounds).within(b) && g.chance(5+g.division) {
		return operate("%", e, remainder)
	}
	// A shift keeps little of a value that is far below its bound, so it is used only to leave many bits.
	if count := math.Ceil(math.Log2((e.bounds.magnitude() + 1) / (hi + 1))); hi >= 127 && count >= 1 && count <= 16 &&
		e.bounds.after(">>", between(count, count)).within(b) && g.chance(20) {
		return operate(">>", e, number(k, count))
	}
	_, bits := math.Frexp(hi + 1)
	return operate("&", e, number(k, math.Ldexp(1, bits-1)-1))
}

// condition builds a bool that has no effects.
func (g *generator) condition(varying bool, height int) *expr {
	deeper := min(height, 1)
	part := func() *expr { return g.condition(varying && g.chance(80), height-1) }
	return choose(g.Rand, []option[expr]{
		{50, func() *expr { return g.comparison(g.value(g.workingKind(), varying, height-1)) }},
		{25, func() *expr {
			k := g.workingKind()
			return compare(pick(g.Rand, "<", "<=", ">", ">=", "!="), g.value(k, varying, height-1), g.value(k, varying, 0))
		}},
		{25, func() *expr {
			v := g.find(func(v *variable) bool { return v.elem.fields[0].kind == boolean && (varying || !v.varying) })
			if v == nil {
				return nil
			}
			return read(v)
		}},
		{25 * deeper, func() *expr { return connect(pick(g.Rand, "&&", "||"), part(), part()) }},
		{5 * deeper, func() *expr { return node(unary, "!", boolean.limits(), part()) }},
		{g.crossLane * deeper, func() *expr {
			return node(crossLane, pick(g.Rand, "reduce |", "reduce &"), boolean.limits(), g.condition(true, height-1))
		}},
	})
}

// comparison tests a value in a way that is likely to split the lanes.
func (g *generator) comparison(e *expr) *expr {
	k := e.kind
	switch {
	case k == boolean:
		return e
	case !k.float() && g.chance(45):
		low := operate("&", e, number(k, pick(g.Rand, 1.0, 2, 3, 5, 7)))
		return compare(pick(g.Rand, "==", "!="), low, number(k, 0))
	case g.chance(50):
		return compare(pick(g.Rand, "<", "<=", ">", ">=", "==", "!="), e, number(k, float64(g.IntN(6))))
	}
	return compare(pick(g.Rand, "<", "<=", ">", ">="), e, constantOf(k, e.bounds.draw(k, g.Rand)))
}

func (g *generator) acrossLanes(varying bool, height int) *expr {
	k := pick(g.Rand, i32, i32, u32, i64, f32, f64)
	summed := func(op string) *expr {
		x := g.fit(g.value(k, true, height), between(-1024, 1023))
		return node(crossLane, op, x.bounds.after("*", between(0, mostLanes)), x)
	}
	return choose(g.Rand, []option[expr]{
		{3, func() *expr { return summed("reduce +") }},
		{3, func() *expr {
			x := g.value(k, true, height)
			return node(crossLane, pick(g.Rand, "reduce min", "reduce max"), x.bounds, x)
		}},
		{1, func() *expr { return laneFact(pick(g.Rand, "active", "programCount")) }},
		{8, func() *expr { return g.fromOtherLanes(varying) }},
		{2 * int(truth(varying)), func() *expr { return summed("scan +") }},
		{int(truth(varying)), func() *expr { return node(crossLane, "scan |", i32.limits(), g.value(i32, true, height)) }},
		{int(truth(varying)), func() *expr { return laneFact("programIndex") }},
	})
}

// fromOtherLanes reads a variable in lanes that may be off.
func (g *generator) fromOtherLanes(varying bool) *expr {
	v := g.find(func(v *variable) bool { return v.allLanes && v.varying && v.holder == direct && !v.elem.isStruct() })
	if v == nil {
		return nil
	}
	op := "extract"
	if varying {
		op = pick(g.Rand, "extract", "broadcast", "shuffle", "rotate", "shift")
	}
	by := operate("&", g.value(i32, op == "shuffle", 0), plus(laneFact("programCount"), -1))
	if op == "shift" || op == "rotate" && g.chance(50) {
		by = integer(g.IntN(7) - 3)
	}
	return node(crossLane, op, v.elem.fields[0].bounds.union(bounds{}), read(v), by)
}
