package randprog

import "slices"

// partOf names a field of a variable that is no pointer; of an array, at an index that is in range.
func (g *generator) partOf(v *variable, field int, varying bool, height int) *expr {
	if v.holder != array {
		return placeOf(v, field)
	}
	if g.chance(25) {
		return placeOf(v, field, integer(g.IntN(v.length)))
	}
	return placeOf(v, field, g.smallIndex(v.length, varying && g.chance(85), height))
}

// smallIndex computes an index below count.
func (g *generator) smallIndex(count int, varying bool, height int) *expr {
	k := pick(g.Rand, i32, i32, i32, i32, u32, u8, i64)
	return g.fitted(field{k, between(0, min(float64(count-1), k.limits().hi))}, varying, height)
}

func (g *generator) tableEntry(varying bool) *expr {
	v := g.find(func(v *variable) bool { return v.table != nil })
	if v == nil || g.chance(25) {
		count := pick(g.Rand, 2, 4, 5, 8, 8, 12, 16, 16, 32, 64)
		v = g.newVariable("table", variable{elem: g.scalarElement(), holder: array, length: count, global: true, readOnly: true})
		for f := v.elem.fields[0]; len(v.table) < count; {
			v.table = append(v.table, f.bounds.draw(f.kind, g.Rand))
		}
		g.globals = append(g.globals, v)
	}
	if varying && !g.unordered && g.chance(15) {
		return g.laneOfTable(v)
	}
	return g.partOf(v, 0, varying, 1)
}

// laneOfTable reads a table as rows of a gang each, of which the last may be short.
func (g *generator) laneOfTable(v *variable) *expr {
	at := operate("+", operate("*", g.fitted(field{i32, between(0, 3)}, true, 0), laneFact("programCount")), laneFact("programIndex"))
	return either(compare("<", at.clone(), integer(v.length)), placeOf(v, 0, at), number(v.elem.fields[0].kind, 0))
}

// buffer returns a pointer in scope that passes a test, or else, in the entry, a new parameter.
func (g *generator) buffer(elem *element, writable bool, ok func(*variable) bool) *variable {
	v := g.find(func(v *variable) bool {
		return v.isPointer() && v.role == ordinary && (!writable || !v.readOnly) && ok(v)
	})
	if v != nil && g.chance(65) {
		return v
	}
	if fresh := g.newBuffer(elem, writable); fresh != nil {
		return fresh
	}
	return v
}

func (g *generator) newBuffer(elem *element, writable bool) *variable {
	if g.fn != g.entry || len(g.candidates(func(v *variable) bool { return v.holder == pointer })) >= mostBuffers-1 {
		return nil
	}
	if writable {
		return g.parameter("out", variable{elem: elem, holder: pointer})
	}
	return g.parameter("src", variable{elem: elem, holder: pointer, readOnly: true})
}

// source returns a buffer to read from. An unordered program reads none that it writes.
func (g *generator) source(elem *element, varying bool, ok func(*variable) bool) *variable {
	return g.buffer(elem, false, func(v *variable) bool {
		return ok(v) && (varying || v.holder == pointer) && (v.readOnly || !g.unordered)
	})
}

func anyVariable(*variable) bool { return true }

func (g *generator) load(varying bool) *expr {
	v := g.source(g.element(), varying, anyVariable)
	if v == nil {
		return nil
	}
	return placeOf(v, g.IntN(len(v.elem.fields)), g.indexInto(v, varying))
}

// structValue returns a whole struct from a variable, a buffer or a call, or nil.
func (g *generator) structValue(s *element, varying bool) *expr {
	return choose(g.Rand, []option[expr]{
		{4, func() *expr {
			v := g.find(func(v *variable) bool { return v.elem == s && !v.indexed() && (varying || !v.varying) })
			if v == nil {
				return nil
			}
			v.pending = false
			return placeOf(v, wholeStruct)
		}},
		{4, func() *expr {
			v := g.source(s, varying, func(v *variable) bool { return v.elem == s })
			if v == nil {
				return nil
			}
			return placeOf(v, wholeStruct, g.indexInto(v, varying))
		}},
		{min(g.calls, 2), func() *expr { return g.call(s, varying, true) }},
	})
}

func (g *generator) store() *stmt {
	if g.fn.pure {
		return nil
	}
	v := g.buffer(g.element(), true, anyVariable)
	if v == nil {
		return nil
	}
	if g.chance(100 * g.indices.strided / 30) {
		if group := g.storeGroup(v); group != nil {
			return group
		}
	}
	target := placeOf(v, g.IntN(len(v.elem.fields)), g.indexInto(v, true))
	if !target.isVarying() && g.uniformWrites == 0 && g.chance(80) {
		return nil
	}
	if target.isVarying() && g.chance(15) {
		return scoped(g.storeChain(target, 1+g.IntN(3))...)
	}
	if v.elem.isStruct() && g.chance(30) {
		if whole := g.structValue(v.elem, target.isVarying()); whole != nil {
			return do(assignment("", placeOf(v, wholeStruct, target.args...), whole))
		}
	}
	if g.chance(50) {
		return do(g.update(target, g.height))
	}
	return do(assignment("", target, g.fitted(v.elem.fields[target.field], target.isVarying(), g.height)))
}

// storeChain assigns to one place on both sides of so many tests, or before a test and again under it.
func (g *generator) storeChain(target *expr, tests int) []*stmt {
	assign := []*stmt{do(g.update(target.clone(), 1))}
	if tests == 0 {
		return assign
	}
	s := when(g.condition(true, 1), assign...)
	if g.chance(25) {
		return append(g.storeChain(target, tests-1), s)
	}
	s.blocks[1] = g.storeChain(target, tests-1)
	return []*stmt{s}
}

// storeGroup writes all the fields of an item, or a run of neighbours, in any order and at times with a gap.
// It may read them too, before or after they are written.
func (g *generator) storeGroup(v *variable) *stmt {
	i := g.innermost(linear)
	if i == nil {
		return nil
	}
	count := len(v.elem.fields)
	if !v.elem.isStruct() {
		count = 2 + g.IntN(3)
	}
	var loads, stores []*stmt
	defer func(outer scope) { g.scope = outer }(g.scope)
	member := func(part int) *expr {
		if v.elem.isStruct() {
			return placeOf(v, part, read(i))
		}
		item := read(i)
		if g.chance(10) { // The same number, if the compiler knows the range.
			item = cast(cast(item, i16), i32)
		}
		return placeOf(v, 0, plus(operate("*", integer(count), item), part))
	}
	inPlace := g.chance(30)
	for _, part := range g.Perm(count)[pick(g.Rand, 0, 0, 0, 1):] {
		target := member(part)
		f := v.elem.fields[target.field]
		value := g.fitted(f, true, g.height-1)
		if inPlace && g.chance(70) {
			value = g.mixture([]*expr{member(g.IntN(count))}, f, true)
		} else if g.chance(60) {
			early := g.declaration(variable{elem: scalarOf(f.kind, f.bounds), varying: true}, value)
			loads, value = append(loads, early), read(early.vars[0])
		}
		stores = append(stores, do(assignment("", target, value)))
	}
	return scoped(append(loads, stores...)...)
}

// storeResult ends a gang loop's body: it stores a mixture of values, most often one for each element.
func (g *generator) storeResult(values []*expr) *stmt {
	v := g.parameter("out", variable{elem: g.scalarElement(), holder: pointer})
	index := g.elementNumber()
	if !g.unordered && g.chance(20) {
		index = g.indexInto(v, true)
	}
	result := do(assignment("", placeOf(v, 0, index), g.mixture(values, v.elem.fields[0], index.isVarying())))
	if g.unordered || !index.isVarying() || g.chance(88) {
		return result
	}
	s := when(g.condition(true, 1), result)
	s.blocks[1] = g.storeChain(placeOf(v, 0, index), g.IntN(3))
	return s
}

// innermost returns the last local variable that has a role, or nil.
func (g *generator) innermost(r role) *variable {
	for _, v := range slices.Backward(g.visible) {
		if v.role == r {
			return v
		}
	}
	return nil
}

// elementNumber numbers the elements of the gang loop, row after row.
func (g *generator) elementNumber() *expr {
	i := read(g.innermost(linear))
	if row := g.innermost(counter); row != nil {
		return operate("+", operate("*", read(row), read(g.n)), i)
	}
	return i
}

func (g *generator) declarePointer() *stmt {
	base := g.buffer(g.element(), !g.fn.pure && g.chance(30), func(v *variable) bool { return v.holder == pointer })
	if base == nil {
		return nil
	}
	at := &expr{form: address, v: base, args: []*expr{g.uniformIndex()}}
	v := variable{elem: base.elem, holder: pointer, readOnly: base.readOnly}
	if g.innermost(linear) != nil && g.chance(50) {
		v.holder, at.args[0] = varyingPointer, g.indexInto(base, true)
	}
	return g.declaration(v, at)
}

// indexInto builds an index that is not negative. Buffers need no more: they grow to whatever is touched.
func (g *generator) indexInto(v *variable, varying bool) *expr {
	i := g.find(func(v *variable) bool { return v.role == linear })
	if v.holder == varyingPointer && g.chance(85) {
		return integer(g.IntN(3))
	}
	if i == nil || !varying {
		return g.uniformIndex()
	}
	w := g.indices
	if g.innermost(counter) == nil {
		w.row /= 4
	}
	index := choose(g.Rand, []option[expr]{
		{w.plain, func() *expr { return read(i) }},
		{w.offset, func() *expr { return plus(read(i), g.IntN(4)-int(i.elem.fields[0].bounds.lo)) }},
		{w.row, func() *expr { return operate("+", g.rowStart(true), plus(read(i), pick(g.Rand, 0, 0, 0, 1, 2))) }},
		{w.inner, func() *expr { return g.innerIndex(i) }},
		{w.strided, func() *expr { return g.stridedIndex(i) }},
		{w.reversed, func() *expr { return g.reversedIndex(i) }},
		{w.uniform, g.uniformIndex},
		{w.gathered, g.gatheredIndex},
		{w.odd, func() *expr { return g.oddIndex(i) }},
	})
	if g.chance(4) {
		return operate("+", cast(index, u32), cast(g.smallCount(false), u32))
	}
	if g.chance(12) {
		return cast(index, pick(g.Rand, u32, u32, i64, u64))
	}
	return index
}

// innerIndex moves with the innermost loop: down a column, or along a run that is each lane's own.
func (g *generator) innerIndex(i *variable) *expr {
	k := g.innermost(counter)
	switch {
	case k == nil:
		return read(i)
	case k.varying && g.chance(70) || g.fn != g.entry:
		return operate("+", operate("*", read(i), integer(pick(g.Rand, 1, 3, 7))), read(k))
	}
	return operate("+", operate("*", read(k), read(g.n)), read(i))
}

// smallCount returns a loop counter, a count from the parameters or a constant.
func (g *generator) smallCount(varying bool) *expr {
	ok := func(v *variable) bool { return v.role == counter && (varying || !v.varying) }
	v := g.find(func(v *variable) bool { return ok(v) && slices.Contains(g.visible, v) })
	if v == nil || g.chance(10) {
		v = g.find(ok)
	}
	if v == nil {
		return integer(g.IntN(5))
	}
	return read(v)
}

// rowStart is a counter times the length of a row.
func (g *generator) rowStart(varying bool) *expr {
	if g.fn != g.entry || g.chance(15) {
		return g.smallCount(varying)
	}
	return operate("*", g.smallCount(varying), plus(read(g.n), pick(g.Rand, 0, 0, 0, 2)))
}

func (g *generator) uniformIndex() *expr {
	switch g.IntN(5) {
	case 0:
		return integer(g.IntN(4))
	case 1:
		return g.rowStart(false)
	case 2:
		if g.fn == g.entry && g.innermost(counter) != nil {
			return operate("+", operate("*", g.smallCount(false), read(g.turns)), g.smallCount(false))
		}
	}
	return g.smallCount(false)
}

// stridedIndex mostly keeps to one stride in a program, so that accesses fall into groups.
func (g *generator) stridedIndex(i *variable) *expr {
	stride := 2 + int(i.id+uint64(len(g.elements)))%3
	switch g.IntN(12) {
	case 0:
		return operate("*", read(i), g.smallCount(false))
	case 1:
		stride = pick(g.Rand, 2, 5, 6, 8)
	case 2:
		return operate("|", operate("<<", read(i), integer(1)), integer(g.IntN(2)))
	}
	return plus(operate("*", integer(stride), read(i)), g.IntN(stride+int(truth(g.chance(15)))))
}

func (g *generator) reversedIndex(i *variable) *expr {
	if g.fn != g.entry {
		return nil
	}
	end := operate("+", read(g.n), laneFact("programCount"))
	if g.end != nil {
		end = g.end.clone()
	}
	index := operate("-", plus(end, -1), read(i))
	if g.chance(20) {
		return plus(operate("*", integer(2), index), g.IntN(2))
	}
	return index
}

// gatheredIndex computes an index from data, or takes the neighbour of one that a variable holds.
func (g *generator) gatheredIndex() *expr {
	v := g.find(func(v *variable) bool {
		return v.holder == direct && v.varying && v.role == ordinary && v.elem.fields[0].kind == i32 && v.elem.fields[0].bounds.within(between(0, 1023))
	})
	if v != nil && g.chance(70) {
		return plus(read(v), g.IntN(3))
	}
	if g.chance(15) {
		return g.storedIndex()
	}
	return g.smallIndex(pick(g.Rand, 4, 16, 16, 64, 256), true, 0)
}

// storedIndex takes an index from a buffer, so that the compiler cannot bound it, or not usefully.
func (g *generator) storedIndex() *expr {
	k := pick(g.Rand, i32, i32, u32, i64)
	v := g.newBuffer(scalarOf(k, between(0, 63)), false)
	if v == nil {
		return integer(0)
	}
	index := placeOf(v, 0, read(g.innermost(linear)))
	if k == i64 {
		return operate("min", operate("max", index, number(k, 0)), number(k, 1<<62))
	}
	return index
}

// oddIndex looks nearly linear and is not, or is linear only because unsigned arithmetic wraps.
func (g *generator) oddIndex(i *variable) *expr {
	switch g.IntN(7) {
	case 0:
		return cast(plus(read(i), pick(g.Rand, 0, 250)), u8)
	case 1:
		return operate("+", cast(plus(read(i), 1), u32), number(u32, 1<<32-1))
	case 2:
		return operate(pick(g.Rand, "^", "|", ">>"), read(i), integer(1))
	case 3:
		return operate(pick(g.Rand, "/", "%"), read(i), integer(pick(g.Rand, 2, 3, 8, 16)))
	case 4:
		return operate(pick(g.Rand, "&", "min", "max"), plus(read(i), g.IntN(3)), integer(pick(g.Rand, 7, 15, 31)))
	case 5:
		return operate("max", plus(read(i), -1-g.IntN(2)), integer(0))
	}
	return either(g.condition(true, 0), read(i), plus(read(i), 1))
}
