package bounds

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
)

// ReturnFailures lets optimized code fail a check without a host to call. The first parameter of each
// export points to room for the arguments of [Fail], a word each, of which the first starts as zero.
//
//	call @__goispc_fail text, ...   =>   store room, text; ...; return
//	call @helper x                  =>   call @helper x, room; if load room != 0 { return }
//
// A task has no such room, so it and its callees go on calling Fail.
func ReturnFailures(m *ir.Module) {
	rooms := map[*ir.Func]*ir.Value{}
	failing := failingOutsideTasks(m)
	for _, f := range failing {
		if f.Has(ir.Export) {
			rooms[f] = f.Body.Params[0]
		} else {
			rooms[f] = addParam(f, ir.Ptr.Uniform())
		}
	}
	for _, f := range failing {
		leave := func(b *ir.Builder) {
			var results []*ir.Value
			for _, t := range f.Sig.ResultTypes() {
				results = append(results, f.Undef(t))
			}
			b.Do(ir.Return, results...)
		}
		f.Body.RewriteAll(func(b *ir.Builder, v *ir.Value) {
			if calls(v, Fail) {
				for i, a := range v.Args {
					b.Store(b.Offset(rooms[f], 8*int64(i)), a)
				}
				leave(b)
				return
			}
			if b.Keep(v); v.Op == ir.Call && rooms[v.Callee()] != nil {
				v.Args = slices.Insert(v.Args, int(rooms[v.Callee()].Int), rooms[f])
				failIf(b, b.OpConst(ir.Ne, b.Load(ir.Ptr.Uniform(), rooms[f]), 0), leave)
			}
		})
	}
}

// failingOutsideTasks returns the functions that no task reaches, and in whose calls a check may fail.
func failingOutsideTasks(m *ir.Module) (failing []*ir.Func) {
	defined := slices.DeleteFunc(slices.Clone(m.Funcs), func(f *ir.Func) bool { return f.Body == nil })
	inTasks := Reachable(slices.DeleteFunc(slices.Clone(defined), func(f *ir.Func) bool { return !f.Has(ir.Task) })...)
	callers := map[string][]*ir.Func{}
	for _, f := range defined {
		f.Body.Walk(func(v *ir.Value) {
			if v.Op == ir.Call {
				callers[v.Callee().Name] = append(callers[v.Callee().Name], f)
			}
		})
	}
	var addCallers func(callee string)
	addCallers = func(callee string) {
		for _, f := range callers[callee] {
			if !slices.Contains(failing, f) && !slices.Contains(inTasks, f) {
				failing = append(failing, f)
				addCallers(f.Name)
			}
		}
	}
	addCallers(Fail)
	return failing
}
