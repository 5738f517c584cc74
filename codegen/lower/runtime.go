package lower

import (
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/targets"
)

// A service is a function of the C library or of the task system.
type service struct {
	params   []ir.Elem
	result   ir.Elem
	variadic bool
	attrs    ir.Attrs
}

// services lists all that lowered code may need from outside.
var services = map[string]service{
	"printf":                  {params: []ir.Elem{ir.Ptr}, result: ir.I32, variadic: true},
	"fflush":                  {params: []ir.Elem{ir.Ptr}, result: ir.I32},
	"abort":                   {attrs: ir.NoReturn | ir.Cold},
	"posix_memalign":          {params: []ir.Elem{ir.Ptr, ir.I64, ir.I64}, result: ir.I32},
	"free":                    {params: []ir.Elem{ir.Ptr}},
	"_aligned_malloc":         {params: []ir.Elem{ir.I64, ir.I64}, result: ir.Ptr},
	"_aligned_free":           {params: []ir.Elem{ir.Ptr}},
	"ISPCAlloc":               {params: []ir.Elem{ir.Ptr, ir.I64, ir.I32}, result: ir.Ptr},
	"ISPCLaunch":              {params: []ir.Elem{ir.Ptr, ir.Ptr, ir.Ptr, ir.I32, ir.I32, ir.I32}},
	"ISPCInstrument":          {params: []ir.Elem{ir.Ptr, ir.Ptr, ir.I32, ir.I64}},
	"sysconf":                 {params: []ir.Elem{ir.I32}, result: ir.I64},
	"GetActiveProcessorCount": {params: []ir.Elem{ir.I16}, result: ir.I32},
	"ISPCSync":                {params: []ir.Elem{ir.Ptr}},
}

// request calls a service. The program may have declared it too, in its own way.
func (l *function) request(name string, args ...*ir.Value) value {
	s := services[name]
	sig := &ir.Signature{Variadic: s.variadic}
	for _, e := range s.params {
		sig.Params = append(sig.Params, ir.Passed{Type: e.Uniform()})
	}
	if s.result != ir.Void {
		sig.Results = ir.Passing(s.result.Uniform())
	}
	f := l.named[name]
	if f == nil {
		f = l.add(&ir.Func{Name: name, Sig: sig, Attrs: ir.Public | s.attrs})
	}
	if f.SourceName != "" {
		return l.indirectCall(sig, l.out.AddrOf(f), args)
	}
	return l.b.Call(f, args...)
}

// cores returns the number of processors that are online.
func (l *function) cores() *ir.Value {
	const allGroups = 0xffff
	processorsOnline := int64(84) // _SC_NPROCESSORS_ONLN
	switch l.Target.OS {
	case targets.Windows:
		return l.request("GetActiveProcessorCount", l.out.Const(ir.I16.Uniform(), allGroups))[0]
	case targets.Android:
		processorsOnline = 97
	case targets.MacOS, targets.IOS, targets.FreeBSD, targets.PS4, targets.PS5:
		processorsOnline = 58
	}
	return l.b.Convert(ir.Narrow, l.request("sysconf", l.b.I32(processorsOnline))[0], ir.I32)
}

// instrument tells the application which lanes have come to this point of the user's code.
func (l *function) instrument(note string) {
	if l.Instrument && !l.src.Library {
		at := l.Files.Position(l.b.Pos)
		l.request("ISPCInstrument", l.out.AddrOf(l.text(at.File)), l.out.AddrOf(l.text(note)),
			l.b.I32(int64(at.Line)), l.b.Op(ir.Bits, l.mask))
	}
}
