package bounds

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/frontend/source"
)

// Fail names the function that a failed check calls, and that the host supplies:
//
//	void __goispc_fail(const char *message, int64_t offset, int64_t size, int64_t unit)
//
// If unit is not 0, an access at offset missed an object of size bytes, whose elements have unit bytes.
const Fail = "__goispc_fail"

// A Config describes the callers of a module.
type Config struct {
	Files *source.FileSet
	Log   *source.Log
	// Exports describes each export, by name. It gains an i64 parameter for each of its
	// slices, after its own: the number of bytes that the pointer may reach.
	Exports map[string]Export
}

// An Export is what the IR does not say of an exported function.
type Export struct {
	Slices    []Slice // its pointer and reference parameters
	Unchecked bool
}

// A Slice is a parameter's name, and the size of its elements.
type Slice struct {
	Name string
	Unit int64
}

// A module is the state of checking one module.
type module struct {
	Config
	*ir.Module
	texts map[string]*ir.Global
}

func newModule(m *ir.Module, config Config) *module {
	return &module{config, m, map[string]*ir.Global{}}
}

// Insert adds the checks to a closed module, or logs the accesses that it cannot trace. The
// functions that it returns need their variables promoted again.
func Insert(m *ir.Module, config Config) []*ir.Func {
	if config.Log.Errors() > 0 {
		return nil
	}
	t := newTracer(newModule(m, config))
	for _, f := range t.funcs {
		if t.checked[f] {
			initialize(f)
		}
	}
	accesses := map[*ir.Func][]*access{}
	for _, f := range t.funcs {
		if t.checked[f] {
			accesses[f] = t.accessesOf(f)
		}
	}
	t.commit()
	for _, f := range t.funcs {
		if t.checked[f] && config.Log.Errors() == 0 {
			distrust(f)
			defineShifts(f)
			hoistChecks(f.Body, t.check(f, accesses[f]))
		}
	}
	return t.funcs
}

// Reachable returns the defined functions that the roots call or launch, and the roots.
func Reachable(roots ...*ir.Func) []*ir.Func {
	found, seen := slices.Clone(roots), map[*ir.Func]bool{}
	for _, f := range roots {
		seen[f] = true
	}
	for i := 0; i < len(found); i++ {
		found[i].Body.Walk(func(v *ir.Value) {
			if f := Invoked(v); f != nil && f.Body != nil && !seen[f] {
				seen[f], found = true, append(found, f)
			}
		})
	}
	return found
}

// Invoked returns the function that v calls or launches in a closed module, or nil.
func Invoked(v *ir.Value) *ir.Func {
	switch {
	case calls(v, taskLaunch):
		task, _ := v.Args[1].Aux.(*ir.Func)
		return task
	case v.Op == ir.Call:
		return v.Callee()
	}
	return nil
}

// The services that lowering calls, and whose pointers are traced.
const (
	taskAlloc  = "ISPCAlloc"
	taskLaunch = "ISPCLaunch"
	heapAlloc  = "posix_memalign"
)

// services lists all that lowering calls, and that the checks count on.
var services = []string{taskAlloc, taskLaunch, "ISPCSync", heapAlloc, "free", "printf", "fflush", "abort", "sysconf"}

func calls(v *ir.Value, service string) bool {
	return v.Op == ir.Call && v.Callee().Body == nil && v.Callee().Name == service
}

// place spells out a position without its directory, which would make the code depend on where it was compiled.
func (m *module) place(pos source.Pos) string {
	at := m.Files.Position(pos)
	at.File = filepath.Base(at.File)
	return at.String()
}

func (m *module) text(s string) *ir.Global {
	if m.texts[s] == nil {
		m.texts[s] = &ir.Global{Name: fmt.Sprintf("fail.%d", len(m.Globals)), Constant: true, Size: int64(len(s)) + 1, Align: 1, Data: []byte(s)}
		m.Globals = append(m.Globals, m.texts[s])
	}
	return m.texts[s]
}

// fail ends b's region with a failure at b's position. The numbers are the arguments of Fail, if it has any.
func (m *module) fail(b *ir.Builder, message string, numbers ...*ir.Value) {
	i := slices.IndexFunc(m.Funcs, func(f *ir.Func) bool { return f.Name == Fail && f.Body == nil })
	if i < 0 {
		number := ir.I64.Uniform()
		sig := &ir.Signature{Params: ir.Passing(ir.Ptr.Uniform(), number, number, number)}
		i, m.Funcs = len(m.Funcs), append(m.Funcs, &ir.Func{Name: Fail, Sig: sig, Attrs: ir.Public | ir.NoReturn | ir.Cold})
	}
	if numbers == nil {
		numbers = []*ir.Value{b.I64(0), b.I64(0), b.I64(0)}
	}
	text := b.Func().AddrOf(m.text(m.place(b.Pos) + ": " + message))
	b.Call(m.Funcs[i], append([]*ir.Value{text}, numbers...)...)
	b.Do(ir.Unreachable)
}

// failIf emits the code that fail fills, to run if the uniform or varying wrong is true.
func failIf(b *ir.Builder, wrong *ir.Value, fail func(*ir.Builder)) (check *ir.Value) {
	arm := func(b *ir.Builder) []*ir.Value { fail(b); return nil }
	if wrong.Type.Varying() {
		check = b.When(wrong, nil, arm)
	} else {
		check = b.If(wrong, arm, ir.Yielding())
	}
	check.Flags = ir.Unlikely
	return check
}
