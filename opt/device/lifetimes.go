package device

import "github.com/goispc/goispc/codegen/ir"

// markBriefVariables finds the variables that cannot carry a value from one gang of a foreach to the next,
// wherever inlining takes them: those declared in a foreach, and those of functions that lead to none.
// It relies on lowering to make values in the order of the source.
func markBriefVariables(m *ir.Module) {
	leads := map[*ir.Func]bool{}
	var search func(f *ir.Func) bool
	search = func(f *ir.Func) (found bool) {
		if known, ok := leads[f]; ok || f.Body == nil {
			return known
		}
		leads[f] = true // for a recursive call
		f.Body.Walk(func(v *ir.Value) {
			if v.Op == ir.Foreach {
				markDeclaredIn(v)
			}
			found = v.Op == ir.Call && search(v.Callee()) || v.Op == ir.Foreach || v.Op == ir.CallIndirect || found
		})
		for i := 0; !found && i < len(f.Slots); i++ {
			f.Slots[i].Aux.(*ir.Variable).Brief = true
		}
		leads[f] = found
		return found
	}
	for _, f := range m.Funcs {
		search(f)
	}
}

func markDeclaredIn(foreach *ir.Value) {
	foreach.Walk(func(v *ir.Value) {
		for _, a := range v.Args {
			if a.Op == ir.Slot && a.ID > foreach.ID {
				a.Aux.(*ir.Variable).Brief = true
			}
		}
	})
}
