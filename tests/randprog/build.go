package randprog

import "math"

// This file builds expression nodes and works out their bounds. It makes no random choices.

func number(k kind, x float64) *expr { return constantOf(k, k.value(x)) }

func integer(n int) *expr { return number(i32, float64(n)) }

func constantOf(k kind, v uint64) *expr {
	x := k.number(v)
	b := between(x, x)
	for scaled := x; scaled != math.Trunc(scaled); scaled *= 2 {
		b.fraction++
	}
	return &expr{form: constant, kind: k, bits: v, bounds: b}
}

// placeOf names a field of v, or of the item of v at index.
func placeOf(v *variable, field int, index ...*expr) *expr {
	e := &expr{form: place, v: v, field: field, args: index}
	if field != wholeStruct {
		e.kind, e.bounds = v.elem.fields[field].kind, v.elem.fields[field].bounds
	}
	return e
}

// read returns a scalar variable's value.
func read(v *variable) *expr {
	v.pending = false
	return placeOf(v, 0)
}

// cast converts e to k. Integers wrap; it is for the caller to see that other values fit.
func cast(e *expr, k kind) *expr {
	if e.kind == k {
		return e
	}
	b := e.bounds
	if !k.float() {
		b = between(math.Trunc(b.lo), math.Trunc(b.hi))
		if !k.holds(b) {
			b = k.limits()
		}
	}
	return &expr{form: convert, kind: k, bounds: b, args: []*expr{e}}
}

// operate applies a binary operator, min or max. It is for the caller to see that a signed result fits.
func operate(op string, a, b *expr) *expr {
	e := &expr{form: binary, op: op, kind: a.kind, bounds: a.bounds.after(op, b.bounds), args: []*expr{a, b}}
	if op == "min" || op == "max" {
		e.form = library
	}
	if !e.kind.float() && !e.kind.holds(e.bounds) {
		e.bounds = e.kind.limits()
	}
	return e
}

func compare(op string, a, b *expr) *expr {
	return &expr{form: binary, op: op, kind: boolean, bounds: boolean.limits(), args: []*expr{a, b}}
}

func connect(op string, a, b *expr) *expr {
	e := compare(op, a, b)
	e.form = logical
	return e
}

func either(test, a, b *expr) *expr {
	return &expr{form: choice, kind: a.kind, bounds: a.bounds.union(b.bounds), args: []*expr{test, a, b}}
}

// node builds an operation whose result has the kind of its first argument.
func node(form exprForm, op string, b bounds, args ...*expr) *expr {
	return &expr{form: form, op: op, kind: args[0].kind, bounds: b, args: args}
}

// mostLanes is the width of the widest gang.
const mostLanes = 64

// laneFact is programIndex, programCount or the number of active lanes.
func laneFact(op string) *expr {
	return &expr{form: crossLane, op: op, kind: i32, bounds: between(0, mostLanes)}
}

func assignment(op string, target, value *expr) *expr {
	target.v.pending = true
	return node(assign, op, target.bounds, target, value)
}

func step(op string, target *expr, postfix bool) *expr {
	e := node(increment, op, target.bounds, target)
	e.bits = truth(postfix)
	return e
}

// plus adds a constant to an int.
func plus(e *expr, n int) *expr {
	switch {
	case n < 0:
		return operate("-", e, integer(-n))
	case n > 0:
		return operate("+", e, integer(n))
	}
	return e
}

func (e *expr) clone() *expr {
	c := *e
	c.args = mapped(e.args, (*expr).clone)
	return &c
}

func do(e *expr) *stmt { return &stmt{form: evaluate, exprs: []*expr{e}} }

// scoped makes one statement of several, whose declarations end with it.
func scoped(body ...*stmt) *stmt { return when(number(boolean, 1), body...) }

func when(test *expr, body ...*stmt) *stmt {
	return &stmt{form: branch, keyword: "if", exprs: []*expr{test}, blocks: [][]*stmt{body, nil}}
}
