package plaingo

import (
	"fmt"
	"slices"
	"strings"

	"github.com/goispc/goispc/codegen/ir"
)

// region emits r, and reports whether control can come out of its owner through it. It
// stops where Go sees that control stops, because go vet objects to code that nothing reaches.
func (f *function) region(r *ir.Region) (ends bool) {
	for _, v := range r.Values {
		switch v.ResolveArgs(); {
		case v.Op == ir.Copy:
		case v.Op.Has(ir.Terminator):
			return f.terminator(v)
		case v.Op.Has(ir.Holder):
			if !f.holder(v) {
				return false
			}
		default:
			f.operation(v)
		}
	}
	panic("plaingo: a region has no terminator")
}

func (f *function) operation(v *ir.Value) {
	switch {
	case v.Op == ir.Call:
		f.call(v)
	case v.Op.Has(ir.Reads|ir.Writes) && v.Op != ir.Opaque:
		f.effect(v)
	case v.Op == ir.Bitcast:
		f.bitcast(v)
	case v.Op.Has(ir.CrossLane):
		f.crossLane(v)
	default:
		f.each(v, func(k int) lane { return f.lanewise(v, k) })
	}
}

// holder emits an operation that holds regions, and reports whether control goes on after it.
func (f *function) holder(v *ir.Value) (ends bool) {
	for _, r := range v.Results {
		f.each(r, func(int) lane { return f.declare(r.Type.Elem) })
	}
	switch v.Op {
	case ir.If:
		f.emit("if %s {", f.read(f.lane(v.Args[0], 0)))
		ends = f.region(v.Regions[0])
		if other := v.Regions[1]; len(other.Values) > 1 || other.Last().Op != ir.Yield || len(v.Results) > 0 {
			f.emit("} else {")
			ends = f.region(other) || ends
		} else {
			ends = true
		}
	case ir.When:
		f.assign(v.Results, v.Args[1:])
		f.emit("if %s {", f.join(v.Args[0], "||"))
		f.region(v.Body())
		ends = true
	case ir.Block, ir.Loop:
		ends = f.loop(v)
	default:
		panic("plaingo: no code for " + v.Op.String())
	}
	f.emit("}")
	return ends
}

// loop opens a Block or a Loop, which a Break leaves by its label.
func (f *function) loop(v *ir.Value) (ends bool) {
	for i, p := range v.Body().Params {
		f.each(p, func(k int) lane { return f.define(p.Type.Elem, "%s", f.read(f.lane(v.Args[i], k))) })
	}
	start := len(f.lines)
	if v.Op == ir.Loop {
		f.emit("for {")
	} else {
		f.emit("switch {\ndefault:")
	}
	ends = f.region(v.Body())
	if f.used[label(v)] {
		f.lines[start].text = label(v) + ":\n" + f.lines[start].text
	}
	return ends || f.used[label(v)]
}

func label(v *ir.Value) string { return fmt.Sprint("end", v.ID) }

func (f *function) terminator(v *ir.Value) (ends bool) {
	switch owner := v.Region().Owner; v.Op {
	case ir.Yield:
		f.assign(owner.Results, v.Args)
		return true
	case ir.Repeat:
		f.emit("if !(%s) {", f.join(v.Args[0], "||"))
		f.assign(owner.Results, v.Done())
		f.emit("break\n}")
		f.assign(v.Region().Params, v.Next())
		return true
	case ir.Break:
		f.assign(v.Target().Results, v.Args)
		f.emit("break %s", label(v.Target()))
		f.used[label(v.Target())] = true
	case ir.Return:
		f.emit("return %s", f.list(f.lanes(v.Args...)))
	default:
		f.emit(`panic("unreachable")`)
	}
	return false
}

// assign gives the merges their values, all at once.
func (f *function) assign(merges, values []*ir.Value) {
	var names []string
	var changed []lane
	from := f.lanes(values...)
	for i, to := range f.lanes(merges...) {
		if to.name != from[i].name {
			names, changed = append(names, to.name), append(changed, from[i])
		}
	}
	if names != nil {
		f.emit("%s = %s", strings.Join(names, ", "), f.list(changed))
	}
}

// join combines the different lanes of a bool.
func (f *function) join(v *ir.Value, operator string) string {
	var texts []string
	for _, l := range f.lanes(v) {
		if text := f.read(l); !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, " "+operator+" ")
}

// services holds the methods of Thread that stand for functions of the C library and the task system.
var services = map[string]string{
	"printf": "Print", "posix_memalign": "New", "free": "Delete", "sysconf": "Cores",
	"ISPCAlloc": "Arguments", "ISPCLaunch": "Start", "ISPCSync": "Finish", "__goispc_fail": "Panic",
}

func (f *function) call(v *ir.Value) {
	callee, args := v.Callee(), f.lanes(v.Args...)
	var text string
	switch {
	case callee.Body != nil:
		text = fmt.Sprintf("%s(t, %s)", f.name(callee), f.list(args))
	case callee.Name == "fflush":
		return
	case callee.Name == "ISPCLaunch":
		text = fmt.Sprintf("t.Start(%s, %s)", f.name(v.Args[1].Aux.(*ir.Func)), f.list(slices.Delete(args, 1, 2)))
	default:
		for i, a := range args {
			if a.elem == ir.F64 { // of printf
				args[i] = f.define(ir.I64, "int64(%s)", f.unsigned(f.variable(a)))
			}
		}
		text = fmt.Sprintf("t.%s(%s)", services[callee.Name], f.list(args))
	}
	var names []string
	for _, r := range v.Results {
		f.each(r, func(int) lane {
			l := f.declare(r.Type.Elem)
			names = append(names, l.name)
			return l
		})
	}
	if names != nil {
		text = strings.Join(names, ", ") + " = " + text
	}
	f.emit("%s", text)
}
