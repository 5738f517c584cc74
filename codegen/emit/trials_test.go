package emit_test

import (
	"fmt"
	"strings"

	"github.com/goispc/goispc/codegen/ir"
)

var (
	integers = []ir.Elem{ir.I8, ir.I16, ir.I32, ir.I64}
	elems    = []ir.Elem{ir.Bool, ir.I8, ir.I16, ir.I32, ir.I64, ir.F16, ir.F32, ir.F64}
)

func (r random) lanes() int { return []int{2, 3, 4, 4, 8, 8, 12, 16, 16, 22, 32}[r.IntN(11)] }

// anyLanes is lanes, or sometimes none.
func (r random) anyLanes() int { return r.lanes() * min(r.IntN(4), 1) }

func allTrials(r random) []trial {
	var list []trial
	for op := ir.Add; op <= ir.Bitcast; op++ {
		for _, from := range elems {
			for _, to := range elems {
				if applies(op, from, to) {
					list = append(list, lanewiseTrial(op, from.Vector(r.anyLanes()), to))
				}
			}
		}
	}
	for _, e := range elems {
		for range 3 {
			for _, op := range []ir.Op{ir.Load, ir.Store, ir.StreamLoad, ir.StreamStore, ir.PackedLoad, ir.PackedStore, ir.Gather, ir.Scatter} {
				list = append(list, accessTrial(r, op, e.Vector(r.lanes())))
			}
			list = append(list, selectTrial(r, e.Vector(r.lanes())), maskTrial(r), strideTrial(r, e), permuteTrial(r, e), shuffleTrial(r, e))
		}
		list = append(list, pairsTrial(r), weaveTrial(r), weaveTrial(r), byteSumTrial(r), partialSumTrial(r), partialSumTrial(r), rampTrial(r, e), quarterTrial(r), laneTrial(e.Vector(r.lanes())))
		for op := ir.ReduceAdd; op <= ir.ScanOr; op++ {
			if op != ir.PartialSum && applies(op.Combines(), e, e) {
				list = append(list, combineTrial(op, e.Vector(r.lanes())))
			}
		}
	}
	return list
}

// applies reports whether op takes lanes of one type and gives lanes of another, with an exact result.
func applies(op ir.Op, from, to ir.Elem) bool {
	switch {
	case op == ir.Narrow:
		return from.IsInt() && to.IsInt() && to < from
	case op == ir.SExt || op == ir.ZExt:
		return to.IsInt() && from < to
	case op == ir.FloatToInt || op == ir.FloatToUInt:
		return from.IsFloat() && to.IsInt()
	case op == ir.IntToFloat || op == ir.UIntToFloat:
		return from.IsInt() && to.IsFloat()
	case op == ir.FloatCast:
		return from.IsFloat() && to.IsFloat() && from != to
	case op == ir.Bitcast:
		return from != to && from.Bits() == to.Bits()
	case op.IsCompare():
		return to == ir.Bool && (from.IsInt() || op <= ir.Ne || from.IsFloat() && op <= ir.Le)
	case from.IsFloat():
		return from == to && (op <= ir.Max || ir.FDiv <= op && op <= ir.RoundEven)
	}
	return from == to && op <= ir.Not && (from.IsInt() || op >= ir.And)
}

func load(name string, t ir.Type, buffer string) string {
	return fmt.Sprintf("%%%s: %s = load %%%s, true:%s\n", name, t, buffer, t.With(ir.Bool))
}

// result returns the text that stores what an operation gives.
func result(t ir.Type, operation string) string {
	return fmt.Sprintf("%%r: %s = %s\nstore %%out, %%r, true:%s\n", t, operation, t.With(ir.Bool))
}

// A maskSource is a way to make %m, which may read %c.
type maskSource struct {
	text   string
	sample func(r random) (c vector, on []int64)
}

func (r random) pattern(lanes int) vector {
	density := []float64{0, 0.1, 0.5, 0.5, 0.9, 1}[r.IntN(6)]
	return fill(ir.Bool, lanes, func(int) int64 { return truth(r.Float64() < density).bits })
}

func constant(t ir.Type, lanes []int64) string {
	return (&ir.Func{}).ConstLanes(t, func(k int) int64 { return lanes[k] }).String()
}

// mask returns a source of one of the kinds that the emitter tells apart, and the operand that names it.
func (r random) mask(lanes int) (maskSource, string) {
	t, e := ir.Bool.Vector(lanes), integers[r.IntN(4)]
	switch choice := r.IntN(6); choice {
	case 0, 1:
		on := r.pattern(lanes)
		if choice == 0 && r.IntN(2) == 0 {
			on = fill(ir.Bool, lanes, func(int) int64 { return -1 })
		}
		return maskSource{"", func(random) (vector, []int64) { return vector{}, on.lanes }}, constant(t, on.lanes)
	case 2, 3:
		iota := constant(t.With(e), fill(e, lanes, func(k int) int64 { return int64(k) }).lanes)
		text := load("n", e.Uniform(), "c") + fmt.Sprintf("%%ns: %s = splat %%n\n%%m: %s = lt %s, %%ns\n", t.With(e), t, iota)
		return maskSource{text, func(r random) (vector, []int64) {
			n := r.IntN(lanes+4) - 2
			return vector{e, []int64{int64(n)}}, fill(ir.Bool, lanes, func(k int) int64 { return truth(k < n).bits }).lanes
		}}, "%m"
	default:
		text := load("k", t.With(e), "c") + fmt.Sprintf("%%m: %s = ne %%k, 0:%s\n", t, t.With(e))
		if choice == 4 { // through a join
			text += fmt.Sprintf("%%joined: %s = when %%m, false:%[1]s {\nyield %%m\n}\n", t)
		}
		return maskSource{text, func(r random) (vector, []int64) {
			on := r.pattern(lanes).lanes
			return vector{e, on}, on
		}}, map[bool]string{true: "%joined", false: "%m"}[choice == 4]
	}
}

func lanewiseTrial(op ir.Op, t ir.Type, to ir.Elem) trial {
	if op.IsDivision() {
		return divisionTrial(op, t)
	}
	operands := "%x, %y"
	switch {
	case op == ir.FMA:
		operands += ", %z"
	case op.IsConversion(), op == ir.Neg, op == ir.Abs, op == ir.Not, ir.PopCount <= op && op <= ir.Ctz, ir.Sqrt <= op && op <= ir.RoundEven:
		operands = "%x"
	}
	body := load("x", t, "a") + load("y", t, "b") + load("z", t, "c") + result(t.With(to), fmt.Sprint(op, " ", operands))
	return trial{body, func(r random) sample {
		n := max(t.Lanes, 1)
		s := sample{a: r.vector(t.Elem, n), b: r.vector(t.Elem, n), c: r.vector(t.Elem, n)}
		return s.giving(t.With(to), func(k int) lane { return evaluate(op, t.Elem, to, s.a.lanes[k], s.b.lanes[k], s.c.lanes[k]) })
	}}
}

// divisionTrial switches off the lanes that would trap, and some others.
func divisionTrial(op ir.Op, t ir.Type) trial {
	body := load("x", t, "a") + load("y", t, "b") + load("m", t.With(ir.Bool), "c") + result(t, fmt.Sprint(op, " %x, %y, %m"))
	return trial{body, func(r random) sample {
		n := max(t.Lanes, 1)
		s := sample{a: r.vector(t.Elem, n), b: r.vector(t.Elem, n), c: r.pattern(n)}
		return s.giving(t, func(k int) lane {
			quotient := evaluate(op, t.Elem, t.Elem, s.a.lanes[k], s.b.lanes[k], 0)
			if quotient.undefined || s.c.lanes[k] == 0 {
				s.c.lanes[k] = 0
				return undefined
			}
			return quotient
		})
	}}
}

// accessTrial gives an access just as much memory as its active lanes need.
func accessTrial(r random, op ir.Op, t ir.Type) trial {
	source, m := r.mask(t.Lanes)
	body, p := source.text, map[bool]string{true: "%out", false: "%a"}[op.Has(ir.Writes)]
	name, index := op.String(), t.With(integers[r.IntN(4)])
	if op.Has(ir.Lanewise) {
		body += load("i", index, "b") + fmt.Sprintf("%%p: %s = index[%d] %s, %%i\n", t.With(ir.Ptr), t.Elem.Size(), p)
		p = "%p"
	}
	if op.Has(ir.Writes) {
		body += load("x", t, "a") + fmt.Sprintf("%s %s, %%x, %s\n", name, p, m)
	} else {
		if op == ir.Load && r.IntN(2) == 0 { // after another, whose branches it may share
			body += fmt.Sprintf("%%first: %s = load %%a, %s\n%%p: ptr = index[1] %%a, 0:i32\n", t, m)
			p = "%p"
		}
		body += result(t, fmt.Sprintf("%s %s, %s", name, p, m))
	}
	return trial{body, func(r random) sample {
		c, on := source.sample(r)
		var extent int64
		at := fill(index.Elem, t.Lanes, func(k int) int64 {
			place := int64(k)
			switch {
			case on[k] == 0:
				return 127
			case op.Has(ir.Lanewise):
				place = r.Int64N(20)
			case op.Has(ir.CrossLane):
				place = extent
			}
			extent = max(extent, place+1)
			return place
		})
		memory := r.vector(t.Elem, int(extent))
		if op.Has(ir.Reads) {
			return sample{a: memory, b: at, c: c}.giving(t, func(k int) lane {
				if on[k] == 0 {
					return undefined
				}
				return lane{bits: memory.lanes[at.lanes[k]]}
			})
		}
		s := sample{out: memory, a: r.vector(t.Elem, t.Lanes), b: at, c: c}
		for _, bits := range memory.lanes {
			s.want = append(s.want, lane{bits: bits})
		}
		for k, bits := range s.a.lanes {
			if on[k] != 0 {
				s.want[at.lanes[k]].bits = bits
			}
		}
		return s
	}}
}

func selectTrial(r random, t ir.Type) trial {
	source, m := r.mask(t.Lanes)
	return trial{source.text + load("x", t, "a") + load("y", t, "b") + result(t, "select "+m+", %x, %y"), func(r random) sample {
		c, on := source.sample(r)
		s := sample{a: r.vector(t.Elem, t.Lanes), b: r.vector(t.Elem, t.Lanes), c: c}
		return s.giving(t, func(k int) lane { return lane{bits: on[k]&s.a.lanes[k] | ^on[k]&s.b.lanes[k]} })
	}}
}

func maskTrial(r random) trial {
	lanes, op := r.lanes()*(1+r.IntN(2)), ir.Any+ir.Op(r.IntN(3))
	source, m := r.mask(lanes)
	t := map[bool]ir.Elem{true: ir.I64, false: ir.Bool}[op == ir.Bits].Uniform()
	return trial{source.text + result(t, fmt.Sprint(op, " ", m)), func(r random) sample {
		c, on := source.sample(r)
		var bits int64
		for k := range lanes {
			bits |= on[k] & (1 << k)
		}
		want := map[ir.Op]lane{ir.Any: truth(bits != 0), ir.All: truth(bits == 1<<lanes-1), ir.Bits: {bits: bits}}[op]
		return sample{c: c}.giving(t, func(int) lane { return want })
	}}
}

func permuteTrial(r random, e ir.Elem) trial {
	table, t := e.Vector(r.lanes()*(1+r.IntN(2))), e.Vector(r.lanes())
	return trial{load("x", table, "a") + load("k", t.With(ir.I32), "b") + result(t, "permute %x, %k"), func(r random) sample {
		s := sample{a: r.vector(e, table.Lanes), b: r.vector(ir.I32, t.Lanes)}
		return s.giving(t, func(k int) lane { return lane{bits: s.a.lanes[int(uint32(s.b.lanes[k]))%table.Lanes]} })
	}}
}

func shuffleTrial(r random, e ir.Elem) trial {
	from, t := e.Vector(r.lanes()), e.Vector(r.lanes())
	picks := fill(ir.I32, t.Lanes, func(int) int64 { return r.Int64N(int64(2*from.Lanes+1)) - 1 }).lanes
	return trial{load("x", from, "a") + load("y", from, "b") + result(t, fmt.Sprintf("shuffle picks%d %%x, %%y", picks)), func(r random) sample {
		both := r.vector(e, 2*from.Lanes).lanes
		return sample{a: vector{e, both[:from.Lanes]}, b: vector{e, both[from.Lanes:]}}.giving(t, func(k int) lane {
			if picks[k] == ir.AnyLane {
				return undefined
			}
			return lane{bits: both[picks[k]]}
		})
	}}
}

// strideTrial loads every few elements, and stores them with another stride.
func strideTrial(r random, e ir.Elem) trial {
	lanes, in, out := 4<<r.IntN(4), 2+r.IntN(3), 2+r.IntN(3)
	wide, t, stored := e.Vector(lanes*in-r.IntN(2)), e.Vector(lanes), e.Vector(lanes*out)
	source, m := r.mask(lanes)
	picks := func(n int, pick func(k int) int) []int64 {
		return fill(ir.I32, n, func(k int) int64 { return int64(pick(k)) }).lanes
	}
	// The stored lanes are %y, %z, %y again, and a gap.
	field := func(k int) int { return []int{k / out, lanes + k/out, 2*lanes + k/out, -1}[k%out] }
	body := source.text + load("x", wide, "a") +
		fmt.Sprintf("%%y: %s = shuffle picks%d %%x, undef:%s\n", t, picks(lanes, func(k int) int { return k * in }), wide) +
		fmt.Sprintf("%%z: %s = shuffle picks%d %%x, %%x\n", t, picks(lanes, func(k int) int { return min(k*in+1, wide.Lanes-1) })) +
		fmt.Sprintf("%%e: %s = select %s, %%y, %%z\n", t, m) +
		fmt.Sprintf("%%yz: %s = shuffle picks%d %%y, %%z\n%%ee: %[1]s = shuffle picks%[2]d %%e, %%e\n", e.Vector(2*lanes), picks(2*lanes, func(k int) int { return k })) +
		fmt.Sprintf("%%w: %s = shuffle picks%d %%yz, %%ee\n", stored, picks(stored.Lanes, field)) +
		fmt.Sprintf("%%on: %s = shuffle picks%d %s, false:%s\nstore %%out, %%w, %%on\n", stored.With(ir.Bool),
			picks(stored.Lanes, func(k int) int { return k/out + k%out/3*lanes }), m, t.With(ir.Bool))
	return trial{body, func(r random) sample {
		c, on := source.sample(r)
		s := sample{a: r.vector(e, wide.Lanes), c: c}
		return s.giving(stored, func(k int) lane {
			if k%out == 3 {
				return lane{}
			}
			return lane{bits: on[k/out] & s.a.lanes[min(k/out*in+k%out%2, wide.Lanes-1)]}
		})
	}}
}

// weaveTrial widens, computes and narrows, with or without a clamp.
func weaveTrial(r random) trial {
	narrow, extend := integers[r.IntN(2)].Vector(32<<r.IntN(2)), ir.SExt+ir.Op(r.IntN(2))
	t, half := narrow.With(narrow.Elem+1), int64(1)<<(narrow.Elem.Bits()-1)
	bounds := [][2]int64{{-half, half - 1}, {0, 2*half - 1}, {-3 * half, 5 * half}}[r.IntN(3)]
	body := load("x", narrow, "a") + load("y", narrow, "b") + fmt.Sprintf(`%%nx: %s = not %%x
%%ny: %[1]s = not %%y
%%wx: %[2]s = %[3]s %%nx
%%wy: %[2]s = %[3]s %%ny
%%p: %[2]s = mul %%wx, 3:%[2]s
%%q: %[2]s = mul %%wy, -2:%[2]s
%%s: %[2]s = add %%p, %%q
%%lo: %[2]s = max %%s, %[4]d:%[2]s
%%hi: %[2]s = min %%lo, %[5]d:%[2]s
`, narrow, t, extend, bounds[0], bounds[1])
	return trial{body + result(narrow, "narrow %hi"), func(r random) sample {
		s := sample{a: r.vector(narrow.Elem, t.Lanes), b: r.vector(narrow.Elem, t.Lanes)}
		wide := func(bits int64) int64 { return convert(extend, narrow.Elem, t.Elem, ^bits).bits }
		return s.giving(narrow, func(k int) lane {
			return lane{bits: min(max(3*wide(s.a.lanes[k])-2*wide(s.b.lanes[k]), bounds[0]), bounds[1])}
		})
	}}
}

// byteSumTrial adds up extended bytes, and then counts the positive ones in each lane.
func byteSumTrial(r random) trial {
	t, extend := integers[1+r.IntN(3)].Vector(r.lanes()), ir.SExt+ir.Op(r.IntN(2))
	body := load("x", t.With(ir.I8), "a") + fmt.Sprintf(`%%w: %s = %s %%x
%%sum: %s = reduce_add %%w
%%sums: %[1]s = splat %%sum
%%positive: %[4]s = lt 0:%[1]s, %%w
%%step: %[1]s = %[2]s %%positive
`, t, extend, t.Elem, t.With(ir.Bool))
	return trial{body + result(t, "sub %sums, %step"), func(r random) sample {
		s := sample{a: r.vector(ir.I8, t.Lanes)}
		var sum int64
		for _, bits := range s.a.lanes {
			sum += convert(extend, ir.I8, t.Elem, bits).bits
		}
		return s.giving(t, func(k int) lane {
			positive := truth(convert(extend, ir.I8, t.Elem, s.a.lanes[k]).bits > 0)
			return lane{bits: sum - convert(extend, ir.Bool, t.Elem, positive.bits).bits}
		})
	}}
}

// partialSumTrial totals bytes, their distances or their products, in the lanes of a mask.
func partialSumTrial(r random) trial {
	t, extend, kind := ir.I32.Vector(8<<r.IntN(4)), ir.SExt+ir.Op(r.IntN(2)), r.IntN(4)
	source, m := r.mask(t.Lanes)
	body := source.text + load("x", t.With(ir.I8), "a") + load("y", t.With(ir.I8), "b") + fmt.Sprintf(`%%wx: %s = %s %%x
%%wy: %[1]s = %[2]s %%y
%%d: %[1]s = sub %%wx, %%wy
%%distance: %[1]s = abs %%d
%%half: %[1]s = shr %%d, 1:%[1]s
%%product: %[1]s = mul %%half, %%wy
%%term: %[1]s = select %[3]s, %%%[4]s, 0:%[1]s
%%sums: i32x%[5]d = partial_sum %%term
`, t, extend, m, []string{"wx", "distance", "product", "d"}[kind], 4<<r.IntN(2))
	return trial{body + result(t.Scalar(), "reduce_add %sums"), func(r random) sample {
		c, on := source.sample(r)
		s := sample{a: r.vector(ir.I8, t.Lanes), b: r.vector(ir.I8, t.Lanes), c: c}
		var sum int64
		for k := range t.Lanes {
			x, y := convert(extend, ir.I8, ir.I32, s.a.lanes[k]).bits, convert(extend, ir.I8, ir.I32, s.b.lanes[k]).bits
			sum += on[k] & []int64{x, max(x-y, y-x), (x - y) >> 1 * y, x - y}[kind]
		}
		return s.giving(t.Scalar(), func(int) lane { return lane{bits: sum} })
	}}
}

// rampTrial gathers with a stride that is known only at run time, or with bytes as indices.
func rampTrial(r random, e ir.Elem) trial {
	t, ramp := e.Vector(r.lanes()), r.IntN(2) == 0
	index := t.With(ir.I32)
	numbers := constant(index, fill(ir.I32, t.Lanes, func(k int) int64 { return int64(k) }).lanes)
	body := load("n", ir.I32.Uniform(), "b") + load("k", t.With(ir.I8), "c") + fmt.Sprintf(`%%ns: %s = splat %%n
%%ramp: %[1]s = mul.nowrap %%ns, %[2]s
%%bytes: %[1]s = zext %%k
%%i: %[1]s = add.nowrap %%%[3]s, 100:%[1]s
%%p: %[4]s = index[%[5]d] %%a, %%i
`, index, numbers, map[bool]string{true: "ramp", false: "bytes"}[ramp], t.With(ir.Ptr), e.Size())
	return trial{body + result(t, "gather %p, true:"+t.With(ir.Bool).String()), func(r random) sample {
		stride := r.Int64N(7) - 3
		s := sample{a: r.vector(e, 356), b: vector{ir.I32, []int64{stride}}, c: r.vector(ir.I8, t.Lanes)}
		return s.giving(t, func(k int) lane {
			if ramp {
				return lane{bits: s.a.lanes[100+int64(k)*stride]}
			}
			return lane{bits: s.a.lanes[100+ir.I8.Unsigned(s.c.lanes[k])]}
		})
	}}
}

// quarterTrial clamps integers or floats, and makes bytes of them.
func quarterTrial(r random) trial {
	t, op := ir.I32.Vector(32<<r.IntN(2)), ir.Narrow
	bounds := [][2]int64{{-128, 127}, {0, 255}, {0, 300}}[r.IntN(3)]
	least, most := bounds[0], bounds[1]
	if r.IntN(2) == 0 {
		t, op, least, most = t.With(ir.F32), ir.FloatToUInt, ir.F32.FloatBits(float64(least)), ir.F32.FloatBits(float64(most))
	}
	body := load("x", t, "a") + fmt.Sprintf("%%lo: %s = max %%x, %d:%[1]s\n%%hi: %[1]s = min %%lo, %[3]d:%[1]s\n", t, bounds[0], bounds[1])
	return trial{body + result(t.With(ir.I8), op.String()+" %hi"), func(r random) sample {
		s, e := sample{a: r.vector(t.Elem, t.Lanes)}, t.Elem
		return s.giving(t.With(ir.I8), func(k int) lane {
			return convert(op, e, ir.I8, evaluate(ir.Min, e, e, evaluate(ir.Max, e, e, s.a.lanes[k], least, 0).bits, most, 0).bits)
		})
	}}
}

// pairsTrial sums two products of narrow integers.
func pairsTrial(r random) trial {
	t, from, extend := ir.I32.Vector(r.lanes()), integers[r.IntN(2)], ir.SExt+ir.Op(r.IntN(2))
	body := load("x", t.With(from), "a") + load("y", t.With(ir.I16), "b") + load("k", ir.I16.Uniform(), "c") + fmt.Sprintf(
		"%%wx: %s = %s %%x\n%%wy: %[1]s = sext %%y\n%%wk: i32 = sext %%k\n%%ks: %[1]s = splat %%wk\n"+
			"%%p: %[1]s = mul %%wx, %%ks\n%%q: %[1]s = mul -32768:%[1]s, %%wy\n", t, extend)
	return trial{body + result(t, "add %p, %q"), func(r random) sample {
		s := sample{a: r.vector(from, t.Lanes), b: r.vector(ir.I16, t.Lanes), c: r.vector(ir.I16, 1)}
		return s.giving(t, func(k int) lane {
			return lane{bits: convert(extend, from, ir.I32, s.a.lanes[k]).bits*s.c.lanes[0] - 32768*s.b.lanes[k]}
		})
	}}
}

// laneTrial copies one lane of a vector to another.
func laneTrial(t ir.Type) trial {
	body := strings.Join([]string{
		load("x", t, "a"), load("from", ir.I32.Uniform(), "b"), load("to", ir.I32.Uniform(), "c"),
		fmt.Sprintf("%%y: %s = extract %%x, %%from\n%%z: %[1]s = opaque %%y\n%%w: %s = opaque %%x\n", t.Scalar(), t),
		result(t, "insert %w, %to, %z"),
	}, "")
	return trial{body, func(r random) sample {
		s := sample{a: r.vector(t.Elem, t.Lanes), b: r.vector(ir.I32, 1), c: r.vector(ir.I32, 1)}
		return s.giving(t, func(k int) lane {
			if k == int(uint32(s.c.lanes[0]))%t.Lanes {
				k = int(uint32(s.b.lanes[0])) % t.Lanes
			}
			return lane{bits: s.a.lanes[k]}
		})
	}}
}

// combineTrial reduces or scans. Its floats are small whole numbers, so their order does not matter.
func combineTrial(op ir.Op, t ir.Type) trial {
	gives, e := t, t.Elem
	if op.IsReduction() {
		gives = t.Scalar()
	}
	body := load("x", t, "a")
	if op == ir.ReduceAdd && t.Lanes%8 == 0 { // which then shares its work
		body += fmt.Sprintf("%%s: %s = scan_add %%x\n", t)
	}
	return trial{body + result(gives, fmt.Sprint(op, " %x")), func(r random) sample {
		s := sample{a: r.vector(e, t.Lanes)}
		if e.IsFloat() {
			s.a = fill(e, t.Lanes, func(int) int64 { return e.FloatBits(float64(r.IntN(41) - 20)) })
		}
		return s.giving(gives, func(below int) lane {
			if op.IsReduction() {
				below = t.Lanes
			} else if below == 0 {
				return truth(op == ir.ScanAnd)
			}
			total := lane{bits: s.a.lanes[0]}
			for _, bits := range s.a.lanes[1:below] {
				total = evaluate(op.Combines(), e, e, total.bits, bits, 0)
			}
			return total
		})
	}}
}
