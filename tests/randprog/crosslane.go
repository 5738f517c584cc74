package randprog

import (
	"math/bits"
	"strings"
)

// crossLaneOps holds the operations whose result in one lane depends on the rest of the gang. In a format,
// %s stands for each argument and KIND for the result's kind.
var crossLaneOps = map[string]struct {
	format  string
	varying bool
}{
	"programIndex": {"programIndex", true},
	"programCount": {"programCount", false},
	"active":       {"(int)popcnt((uniform int64)lanemask())", false},
	"reduce |":     {"any(%s)", false},
	"reduce &":     {"all(%s)", false},
	"reduce +":     {"(KIND)reduce_add(%s)", false},
	"reduce min":   {"reduce_min(%s)", false},
	"reduce max":   {"reduce_max(%s)", false},
	"scan +":       {"exclusive_scan_add(%s)", true},
	"scan |":       {"exclusive_scan_or(%s)", true},
	"extract":      {"extract(%s, %s)", false},
	"broadcast":    {"broadcast(%s, %s)", true},
	"shuffle":      {"shuffle(%s, %s)", true},
	"rotate":       {"rotate(%s, %s)", true},
	"shift":        {"shift(%s, %s)", true},
	"pack":         {"packed_store_active(%s, %s)", false},
}

func (ev *evaluator) crossLane(e *expr, m mask) vector {
	switch family, fold, _ := strings.Cut(e.op, " "); family {
	case "programIndex":
		return ev.laneNumbers(m)
	case "programCount":
		return ev.splat(uint64(ev.width))
	case "active":
		return ev.splat(uint64(bits.OnesCount64(uint64(m))))
	case "reduce":
		return ev.reduce(fold, e, m)
	case "scan":
		return ev.scan(fold, e, m)
	case "pack":
		return ev.pack(e, m)
	}
	return ev.permute(e, m)
}

func (ev *evaluator) laneNumbers(m mask) vector {
	return ev.each(m, func(lane int) uint64 { return uint64(lane) })
}

func (ev *evaluator) reduce(fold string, e *expr, m mask) vector {
	x := ev.expr(e.args[0], m)
	result := x[m.first()]
	for lane := range (m & (m - 1)).lanes {
		result = e.kind.apply(fold, result, x[lane])
	}
	return ev.splat(result)
}

func (ev *evaluator) scan(fold string, e *expr, m mask) vector {
	x, running := ev.expr(e.args[0], m), uint64(0)
	return ev.each(m, func(lane int) uint64 {
		before := running
		running = e.kind.apply(fold, running, x[lane])
		return before
	})
}

// permute reads a variable in other lanes, whether they are on or not. Only shift may look past the gang's
// ends, where it finds zero.
func (ev *evaluator) permute(e *expr, m mask) vector {
	x, by := ev.expr(e.args[0], ev.all()), ev.expr(e.args[1], m)
	return ev.each(m, func(lane int) uint64 {
		from := int(by[lane])
		switch e.op {
		case "rotate":
			from = (lane + from) & (ev.width - 1)
		case "shift":
			from += lane
		}
		if from >= 0 && from < ev.width {
			return x[from]
		}
		require(e.op == "shift", "no such lane")
		return 0
	})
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
