package plaingo

import (
	"fmt"

	"github.com/goispc/goispc/codegen/ir"
)

// effect emits an operation on memory or the machine.
func (f *function) effect(v *ir.Value) {
	switch v.Op {
	case ir.Prefetch, ir.Assume, ir.FlushDenormals:
	case ir.Alloca:
		f.each(v, func(int) lane {
			return f.define(ir.Ptr, "frame.Add(%s, %d)", f.read(f.lane(v.Args[0], 0)), max(v.Int, 16))
		})
	case ir.Move:
		f.emit("%sMove(%s)", f.Support, f.list(f.lanes(v.Args...)))
	case ir.Fill:
		f.emit("%sFill(%s)", f.Support, f.list(f.lanes(v.Args...)))
	case ir.Clock:
		f.each(v, func(int) lane { return f.define(ir.I64, "%sClock()", f.Support) })
	case ir.Random:
		f.each(v, func(int) lane { return lane{elem: ir.Bool} })
	case ir.Fence:
		f.atomically(func() {})
	default:
		if v.Op.Has(ir.Masked) {
			f.access(v)
		} else {
			f.atomically(func() { f.atomic(v) })
		}
	}
}

// place returns the variable of type e that lies so many bytes after p.
func (f *function) place(e ir.Elem, p lane, offset int64) string {
	t, address := goTypes[e], f.read(p)
	if e == ir.Bool {
		t = "uint8"
	}
	if offset != 0 {
		address = fmt.Sprint(address, "+", offset)
	}
	return fmt.Sprintf("*%sAt[%s](%s)", f.Support, t, address)
}

func (f *function) load(e ir.Elem, p lane, offset int64) string {
	if e == ir.Bool {
		return f.place(e, p, offset) + " != 0"
	}
	return f.place(e, p, offset)
}

func (f *function) store(p lane, offset int64, x lane) {
	text := f.read
	if x.elem == ir.Bool {
		text = f.unsigned
	}
	f.emit("%s = %s", f.place(x.elem, p, offset), text(x))
}

// access emits a load or a store of any kind, lane by lane.
func (f *function) access(v *ir.Value) {
	t := v.Accessed()
	var cursor lane
	if v.Op.Has(ir.CrossLane) {
		cursor = f.define(ir.Ptr, "%s", f.read(f.lane(v.Args[0], 0)))
	}
	results := make([]lane, max(t.Lanes, 1))
	for k := range results {
		p, offset, on := f.lane(v.Args[0], k), int64(k)*t.Elem.Size(), f.lane(v.Mask(), k)
		if v.Op.Has(ir.CrossLane) {
			p, offset = cursor, 0
		} else if v.Op.Has(ir.Lanewise) {
			offset = 0
		}
		if v.Op.Has(ir.Reads) && !on.isConstant() {
			results[k] = f.declare(t.Elem)
		} else {
			results[k] = lane{elem: t.Elem}
		}
		f.provided(on, func() {
			switch {
			case v.Op.Has(ir.Writes):
				f.store(p, offset, f.lane(v.Args[1], k))
			case on.isConstant():
				results[k] = f.define(t.Elem, "%s", f.load(t.Elem, p, offset))
			default:
				f.emit("%s = %s", results[k].name, f.load(t.Elem, p, offset))
			}
			if v.Op.Has(ir.CrossLane) {
				f.emit("%s += %d", cursor.name, t.Elem.Size())
			}
		})
	}
	f.values[v] = results
}

// atomically uses one lock, which unlike package atomic serves every type at every alignment.
func (f *function) atomically(fill func()) {
	f.emit("%sAtomics.Lock()", f.Support)
	fill()
	f.emit("%sAtomics.Unlock()", f.Support)
}

func (f *function) atomic(v *ir.Value) {
	e, args := v.Type.Elem, f.lanes(v.Args...)
	old, next := f.define(e, "%s", f.load(e, args[0], 0)), args[len(args)-1]
	if op := v.Op.Combines(); op != ir.Invalid {
		next = f.apply(op, e, old, next)
	} else if v.Op == ir.AtomicCompareSwap {
		next = f.apply(ir.Select, e, f.define(ir.Bool, "%s == %s", f.unsigned(old), f.unsigned(args[1])), next, old)
	}
	f.store(args[0], 0, next)
	f.values[v] = []lane{old}
}
