package device

import (
	"cmp"
	"slices"
	"strings"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/frontend/source"
)

// launchService is the task system's entry. Calls of it stay until Spread has seen them.
const launchService = "ISPCLaunch"

// refusals say what the program did, by the service that lowering calls for it.
var refusals = map[string]string{
	"printf":         "print cannot run on a GPU",
	"posix_memalign": "new cannot run on a GPU, which has no heap",
	"free":           "delete cannot run on a GPU, which has no heap",
}

// Close keeps what the exports can reach, since nothing else can call into a code object, and reports
// whatever in it needs a host. It runs first, so that no switch changes which programs are accepted.
func Close(m *ir.Module, log *source.Log) (ok bool) {
	c := closure{log: log, reached: map[ir.Symbol]bool{}, reported: map[source.Pos]bool{}}
	for _, f := range m.Funcs {
		if f.Has(ir.Export) {
			c.reach(f, f.Pos)
		}
	}
	m.Funcs = slices.DeleteFunc(m.Funcs, func(f *ir.Func) bool { return !c.reached[f] })
	m.Globals = slices.DeleteFunc(m.Globals, func(g *ir.Global) bool { return !c.reached[g] && (!g.Public || g.External || g.Pointers != nil) })
	for _, f := range m.Funcs {
		f.Sig = plain(f.Sig)
		if f.Has(ir.Export) {
			makeKernel(f)
		} else if f.Body != nil {
			f.Attrs &^= ir.Public | ir.Weak
		}
	}
	markBriefVariables(m)
	return len(c.reported) == 0
}

type closure struct {
	log      *source.Log
	reached  map[ir.Symbol]bool
	reported map[source.Pos]bool
}

// reach visits a symbol that the user's code leads to at the given place.
func (c *closure) reach(s ir.Symbol, at source.Pos) {
	first := !c.reached[s]
	c.reached[s] = true
	switch s := s.(type) {
	case *ir.Global:
		if s.External {
			c.refuse(at, "a kernel cannot use \""+s.Name+"\", which this file does not define")
		}
		for i := 0; first && i < len(s.Pointers); i++ {
			c.reach(s.Pointers[i].To, at)
		}
	case *ir.Func:
		switch {
		case s.Body != nil && first:
			s.Body.Walk(emptyDeadArm)
			s.Body.RewriteAll(withoutHost)
			s.Body.Walk(func(v *ir.Value) { c.visit(s, v, at) })
		case s.Body == nil && s.SourceName != "":
			c.refuse(at, "a kernel cannot call \""+s.SourceName+"\", which this file does not define")
		case s.Body == nil && s.Name != launchService:
			c.refuse(at, cmp.Or(refusals[s.Name], "a kernel cannot call the host's "+s.Name))
		}
	}
}

func (c *closure) visit(f *ir.Func, v *ir.Value, at source.Pos) {
	if !f.Has(ir.Library) {
		at = v.Pos
	}
	switch aux := v.Aux.(type) {
	case *ir.Func:
		c.reach(aux, at)
	case *ir.Signature:
		v.Aux = plain(aux)
	case ir.Name:
		varying := func(x *ir.Value) bool { return x.Type.Varying() }
		forCPU := strings.HasPrefix(string(aux), "llvm.x86.") || strings.HasPrefix(string(aux), "llvm.aarch64.")
		if forCPU || slices.ContainsFunc(v.Args, varying) || slices.ContainsFunc(v.Results, varying) {
			c.refuse(at, "@"+string(aux)+" cannot run on a GPU, where a varying value is no vector")
		}
	}
	for _, a := range v.Args {
		if a.Op == ir.Addr {
			c.reach(a.Aux.(ir.Symbol), at)
		}
	}
}

func (c *closure) refuse(at source.Pos, message string) {
	if !c.reported[at] {
		c.reported[at] = true
		c.log.Errorf(source.At(at), "%s", message)
	}
}

// emptyDeadArm removes what a constant condition rules out, such as the library's calls of the system's maths.
func emptyDeadArm(v *ir.Value) {
	if v.Op != ir.If || v.Args[0].Op != ir.Const {
		return
	}
	dead := v.Regions[v.Args[0].Int&1]
	dead.Values = nil
	(&ir.Builder{Region: dead, Pos: v.Pos}).Do(ir.Unreachable)
}

// service returns the name of the host's function that v calls, if it calls one that the user did not declare.
func service(v *ir.Value) string {
	if v.Op != ir.Call || v.Callee().Body != nil || v.Callee().SourceName != "" {
		return ""
	}
	return v.Callee().Name
}

// withoutHost replaces the services that a wave can do without. A failed assertion is a trap without a
// message. A task has ended by the time that its launch returns, so its arguments lie in the frame, and
// there is never a handle to wait for.
func withoutHost(b *ir.Builder, v *ir.Value) {
	switch service(v) {
	case "abort":
		const message = 2 // the calls of printf and fflush, just before
		b.Region.Values = b.Region.Values[:len(b.Region.Values)-message]
		trap(b)
	case "ISPCAlloc":
		v.ReplaceResults([]*ir.Value{b.Func().Slot(v.Args[1].Int, &ir.Variable{Align: v.Args[2].Int})})
	case "ISPCSync":
	case launchService:
		v.Args[0] = b.Func().Const(ir.Ptr.Uniform(), 0)
		b.Keep(v)
	default:
		b.Keep(v)
	}
}

func trap(b *ir.Builder) {
	b.Multi(ir.Intrinsic, ir.Name("llvm.trap"), nil)
	b.Do(ir.Unreachable)
}

// plain returns a signature without C's rules for structs, which then travel by address.
func plain(s *ir.Signature) *ir.Signature {
	p := &ir.Signature{Params: slices.Clone(s.Params), Results: s.Results, Masked: s.Masked, Variadic: s.Variadic}
	for i := range p.Params {
		p.Params[i].Record = nil
	}
	return p
}

// makeKernel gives an export the arguments that ir.Kernel describes.
func makeKernel(f *ir.Func) {
	f.Kernel = &ir.Kernel{}
	if len(f.Sig.Results) > 0 {
		room := f.Body.AddParam(ir.Ptr.Uniform())
		f.Body.Params = append([]*ir.Value{room}, f.Body.Params[:room.Int]...)
		for i, p := range f.Body.Params {
			p.Int = int64(i)
		}
		f.Body.RewriteAll(func(b *ir.Builder, v *ir.Value) {
			if v.Op == ir.Return {
				b.Store(room, v.Args[0])
				v.Args = nil
			}
			b.Keep(v)
		})
	}
	f.Body.AddParam(ir.Ptr.Uniform())
	f.Body.AddParam(ir.I32.Uniform())
	f.Sig = &ir.Signature{Params: ir.Passing(ir.TypesOf(f.Body.Params)...)}
	for _, p := range f.Body.Params {
		f.Kernel.Arguments = uint32(alignUp(int64(f.Kernel.Arguments), p.Type.Size()) + p.Type.Size())
	}
}

// gridParams returns a kernel's last two parameters.
func gridParams(f *ir.Func) (stacks, waves *ir.Value) {
	n := len(f.Body.Params)
	return f.Body.Params[n-2], f.Body.Params[n-1]
}

// waveNumber returns the number of the running wave in its grid.
func waveNumber(b *ir.Builder) *ir.Value {
	return b.Multi(ir.Intrinsic, ir.Name("llvm.amdgcn.workgroup.id.x"), []ir.Type{ir.I32.Uniform()}).Results[0]
}

// waveCountName is an intrinsic that stands for a kernel's last parameter until PlaceFrames passes that on.
const waveCountName ir.Name = "goispc.waves"

// waveCount returns the number of waves in the grid.
func waveCount(b *ir.Builder) *ir.Value {
	return b.Multi(ir.Intrinsic, waveCountName, []ir.Type{ir.I32.Uniform()}).Results[0]
}

func alignUp(n, align int64) int64 { return (n + align - 1) / align * align }
