package randprog

import "math/bits"

// A crossLaneOp is an operation whose result in one lane depends on the rest of the gang.
type crossLaneOp struct {
	// format spells the operation: %s stands for each argument, and KIND for the result's kind.
	format   string
	varying  bool
	evaluate func(*evaluator, *expr, mask) vector
}

// crossLaneOps is filled by init, because the evaluator that its rows call refers back to it.
var crossLaneOps map[string]crossLaneOp

func init() {
	crossLaneOps = map[string]crossLaneOp{
		"programIndex": {"programIndex", true, (*evaluator).laneNumbers},
		"programCount": {"programCount", false, (*evaluator).laneCount},
		"active":       {"(int)popcnt((uniform int64)lanemask())", false, (*evaluator).activeCount},
		"any":          {"any(%s)", false, reduction("|")},
		"all":          {"all(%s)", false, reduction("&")},
		"reduce+":      {"(KIND)reduce_add(%s)", false, reduction("+")},
		"reducemin":    {"reduce_min(%s)", false, reduction("min")},
		"reducemax":    {"reduce_max(%s)", false, reduction("max")},
		"scan+":        {"exclusive_scan_add(%s)", true, scan("+")},
		"scan|":        {"exclusive_scan_or(%s)", true, scan("|")},
		"extract":      {"extract(%s, %s)", false, permutation(func(_, by, _ int) int { return by })},
		"broadcast":    {"broadcast(%s, %s)", true, permutation(func(_, by, _ int) int { return by })},
		"shuffle":      {"shuffle(%s, %s)", true, permutation(func(_, by, _ int) int { return by })},
		"rotate":       {"rotate(%s, %s)", true, permutation(func(lane, by, width int) int { return (lane + by) & (width - 1) })},
		"shift":        {"shift(%s, %s)", true, permutation(func(lane, by, _ int) int { return lane + by })},
		"pack":         {"packed_store_active(%s, %s)", false, (*evaluator).pack},
	}
}

func (ev *evaluator) laneNumbers(_ *expr, m mask) vector {
	return ev.each(m, func(lane int) uint64 { return uint64(lane) })
}

func (ev *evaluator) laneCount(*expr, mask) vector { return ev.splat(uint64(ev.width)) }

func (ev *evaluator) activeCount(_ *expr, m mask) vector {
	return ev.splat(uint64(bits.OnesCount64(uint64(m))))
}

func reduction(op string) func(*evaluator, *expr, mask) vector {
	return func(ev *evaluator, e *expr, m mask) vector {
		x := ev.expr(e.args[0], m)
		result := x[m.first()]
		for lane := range (m & (m - 1)).lanes {
			result = e.kind.apply(op, result, x[lane])
		}
		return ev.splat(result)
	}
}

func scan(op string) func(*evaluator, *expr, mask) vector {
	return func(ev *evaluator, e *expr, m mask) vector {
		x, running := ev.expr(e.args[0], m), uint64(0)
		return ev.each(m, func(lane int) uint64 {
			before := running
			running = e.kind.apply(op, running, x[lane])
			return before
		})
	}
}

// permutation reads a variable in other lanes, whether they are on or not. Only shift may look past the
// gang's ends, where it finds zero.
func permutation(source func(lane, by, width int) int) func(*evaluator, *expr, mask) vector {
	return func(ev *evaluator, e *expr, m mask) vector {
		x, by := ev.expr(e.args[0], ev.all()), ev.expr(e.args[1], m)
		return ev.each(m, func(lane int) uint64 {
			from := source(lane, int(by[lane]), ev.width)
			if from >= 0 && from < ev.width {
				return x[from]
			}
			require(e.op == "shift", "no such lane")
			return 0
		})
	}
}

func (ev *evaluator) pack(e *expr, m mask) vector {
	values, target := ev.expr(e.args[1], m), ev.locate(e.args[0], m)
	count := uint64(0)
	for lane := range m.lanes {
		*target.store.slot(target.items[lane]+count, 0, 0) = values[lane]
		count++
	}
	return ev.splat(count)
}
