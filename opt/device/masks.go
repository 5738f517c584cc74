package device

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// masksWithin returns the masks in a foreach that have no lane on beyond the end of its range. It starts
// from all of them and strikes out those that may, so that one which goes round a loop can stay.
func masksWithin(foreach *ir.Value) map[*ir.Value]bool {
	within, flow := map[*ir.Value]bool{}, analysis.FindFlow(foreach.Body())
	foreach.Walk(func(v *ir.Value) {
		for _, a := range v.Args {
			if a.Type.IsMask() {
				within[a.Resolve()] = true
			}
		}
	})
	holds := func(m *ir.Value) bool {
		arg := func(i int) bool { return within[m.Args[i].Resolve()] }
		switch {
		case m.Op == ir.And:
			return arg(0) || arg(1)
		case m.Op == ir.Or:
			return arg(0) && arg(1)
		case m.Op == ir.Select:
			return (arg(0) || arg(1)) && arg(2)
		case analysis.IsMerge(m) && m.Inside(foreach):
			return !slices.ContainsFunc(flow.Sources(m), func(u analysis.Use) bool { return !within[u.Value()] })
		}
		return m == foreach.Body().Params[1] || m.Is(0) || m.Op == ir.Undef
	}
	for changed := true; changed; {
		changed = false
		for m := range within {
			if !holds(m) {
				delete(within, m)
				changed = true
			}
		}
	}
	return within
}
