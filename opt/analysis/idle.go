package analysis

import "github.com/goispc/goispc/codegen/ir"

// SameIfIdle reports whether x is as good as fallback whenever m has no lane on.
func SameIfIdle(x, fallback, m *ir.Value) bool {
	if fallback = fallback.Resolve(); fallback.Op == ir.Undef {
		return true
	}
	idle := idler{m, fallback, 200}
	if x = x.Resolve(); fallback.Is(0) && idle.zero(x) {
		return true
	}
	if x = idle.value(x); x == fallback {
		return true
	}
	idle.goal = nil
	return x == idle.value(fallback)
}

// An idler evaluates code on the assumption that a mask is empty.
type idler struct {
	m      *ir.Value
	goal   *ir.Value // the search for an earlier value ends here
	effort int
}

// zero reports whether x is then 0, or false.
func (i *idler) zero(x *ir.Value) bool {
	if x = x.Resolve(); x.Is(0) || x.Type == i.m.Type && Subset(x, i.m) {
		return true
	}
	switch x.Op {
	case ir.SExt, ir.ZExt, ir.Narrow, ir.Bits, ir.PopCount, ir.ReduceAdd:
		return x.Type.Elem.IsInt() && i.zero(x.Args[0])
	case ir.Select:
		return i.zero(x.Args[0]) && i.zero(x.Args[2])
	}
	return false
}

// value returns the earliest value that x then equals.
func (i *idler) value(x *ir.Value) *ir.Value {
	x = x.Resolve()
	if i.effort--; i.effort < 0 || x == i.goal {
		return x
	}
	switch x.Op {
	case ir.Select:
		if i.zero(x.Args[0]) {
			return i.value(x.Args[2])
		}
		if a := i.value(x.Args[1]); a == i.value(x.Args[2]) {
			return a
		}
	case ir.Or, ir.Add, ir.Sub:
		if !x.Type.Elem.IsFloat() && i.zero(x.Args[1]) {
			return i.value(x.Args[0])
		}
	case ir.Result:
		if same := i.result(x.Target(), int(x.Int)); same != nil {
			return same
		}
	}
	return x
}

func (i *idler) result(op *ir.Value, n int) *ir.Value {
	switch op.Op {
	case ir.When:
		if i.zero(op.Args[0]) {
			return i.value(op.Args[1+n])
		}
	case ir.If:
		then, otherwise := op.Regions[0].Last(), op.Regions[1].Last()
		if then.Op == ir.Yield && otherwise.Op == ir.Yield {
			if a := i.value(then.Args[n]); a == i.value(otherwise.Args[n]) {
				return a
			}
		}
	case ir.Loop:
		if last := op.Body().Last(); last.Op == ir.Repeat && len(FindFlow(op.Body())[op]) == 0 {
			p := i.value(last.Done()[n])
			if first, next, ok := Carried(p); ok && p.Region() == op.Body() && i.value(next) == p {
				return i.value(first)
			}
		}
	}
	return nil
}
