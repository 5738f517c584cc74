package emit

import (
	"strconv"

	lir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/enum"
	ltypes "github.com/llir/llvm/ir/types"

	"github.com/goispc/goispc/codegen/emit/ll"
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/opt"
	"github.com/goispc/goispc/targets"
)

// Options say what to emit for.
type Options struct {
	Target *targets.Target
	Opt    opt.Opt
	LLVM   int // the major version that is to read the text, for the sake of its faults

	// Source is the name of the main file, and Directory what relative names start from.
	Source, Directory string
	Files             *source.FileSet // needed for debug information
	Debug             Debug
	DWARFVersion      int // 0 for the default

	FramePointer bool // keep it in every function
	DLLExport    bool // mark public functions for export from a Windows DLL
	// StackAlignment is what callers align the stack to, if that is less than the ABI's.
	StackAlignment int
	// Closed says that every symbol is defined in the image that the object joins, so none needs a GOT.
	Closed bool
	// Assembly holds lines that go into the object as they are, such as a section of data.
	Assembly []string
}

// An Error is something in the program that the target cannot do.
type Error struct {
	Pos     source.Pos
	Message string
}

func (e *Error) Error() string { return e.Message }

// A module is the state that the functions of one module share.
type module struct {
	Options
	out     *ll.Module
	funcs   map[*ir.Func]*lir.Func
	globals map[*ir.Global]*lir.Global
	info    *debugUnit // nil without debug information
	err     error      // the first
}

// Module returns m as LLVM IR. An error is an *Error.
func Module(m *ir.Module, options Options) (string, error) {
	e := &module{
		Options: options,
		out:     ll.NewModule(),
		funcs:   map[*ir.Func]*lir.Func{},
		globals: map[*ir.Global]*lir.Global{},
	}
	e.out.SourceFilename, e.out.ModuleAsms = options.Source, options.Assembly
	if options.StackAlignment != 0 {
		e.out.Flag("override-stack-alignment", options.StackAlignment)
	}
	if options.Debug != DebugNone {
		e.info = newDebugUnit(e)
	}
	for _, g := range m.Globals {
		e.globals[g] = e.declareGlobal(g)
	}
	for _, f := range m.Funcs {
		e.funcs[f] = e.declareFunc(f)
	}
	for _, g := range m.Globals {
		e.defineGlobal(g)
		if e.info != nil {
			e.info.describeGlobal(g)
		}
	}
	for _, f := range m.Funcs {
		if f.Body != nil {
			e.defineFunc(f)
		}
	}
	if e.Target.Arch == targets.AMDGPU {
		e.setCodeObjectVersion()
	}
	if e.err != nil {
		return "", e.err
	}
	return e.out.String(), nil
}

// address returns the address of a function or a global.
func (m *module) address(s ir.Symbol) constant.Constant {
	if f, ok := s.(*ir.Func); ok {
		return ll.Address(ll.Ptr, m.funcs[f])
	}
	return ll.GlobalAddress(m.globals[s.(*ir.Global)])
}

func (m *module) preemption() enum.Preemption {
	if m.Closed {
		return enum.PreemptionDSOLocal
	}
	return enum.PreemptionNone
}

func (m *module) declareGlobal(g *ir.Global) *lir.Global {
	out := m.out.NewGlobal(g.Name, ll.Array(ll.I8, g.Size))
	out.Immutable, out.Align, out.Preemption = g.Constant, lir.Align(g.Align), m.preemption()
	if m.Target.Arch == targets.AMDGPU {
		out.AddrSpace, out.Preemption = ll.GlobalSpace, enum.PreemptionDSOLocal
	}
	switch {
	case g.External:
		out.Linkage = enum.LinkageExternal
	case !g.Public:
		out.Linkage = enum.LinkageInternal
	}
	return out
}

// defineGlobal gives g its contents: a packed struct of runs of bytes, runs of zeros and pointers.
func (m *module) defineGlobal(g *ir.Global) {
	if g.External {
		return
	}
	var parts []constant.Constant
	at := int64(0)
	bytesUpTo := func(end int64) {
		if known := min(end, int64(len(g.Data))); at < known {
			parts, at = append(parts, constant.NewCharArray(g.Data[at:known])), known
		}
		if at < end {
			parts, at = append(parts, ll.Zero(ll.Array(ll.I8, end-at))), end
		}
	}
	for _, p := range g.Pointers {
		bytesUpTo(p.Offset)
		parts = append(parts, constant.NewGetElementPtr(ll.I8, m.address(p.To), constant.NewInt(ltypes.I64, p.Addend)))
		at += ir.Ptr.Size()
	}
	bytesUpTo(g.Size)

	layout := &ltypes.StructType{Packed: true}
	for _, part := range parts {
		layout.Fields = append(layout.Fields, part.Type())
	}
	out := m.globals[g]
	out.ContentType, out.Init = layout, constant.NewStruct(layout, parts...)
}

func (m *module) declareFunc(f *ir.Func) *lir.Func {
	c := m.convention(f.Sig)
	out := m.out.NewFunc(f.Name, c.sig.RetType)
	out.Sig, out.Preemption, out.FuncAttrs = c.sig, m.preemption(), m.attributes(f)
	out.CallingConv = callingConvention(f)
	part := -1
	for _, p := range c.params {
		for range p.parts {
			if part++; c.parts.joins(part) {
				continue
			}
			t := c.sig.Params[len(out.Params)]
			param := lir.NewParam("", t)
			if p.memory != "" {
				param.Attrs = append(param.Attrs, p.memory)
			} else if m.Opt.AssumeNoAlias && f.Body != nil && ll.IsPointer(t) {
				param.Attrs = append(param.Attrs, enum.ParamAttrNoAlias)
			}
			out.Params = append(out.Params, param)
		}
	}
	if f.Body == nil {
		return out
	}
	if m.Target.Arch == targets.AMDGPU {
		m.forWavefronts(f, out)
	}
	if results := f.Sig.Results; len(results) == 1 && extension(results[0]) != "" {
		out.ReturnAttrs = append(out.ReturnAttrs, extension(results[0]))
	}
	if !f.Has(ir.Public | ir.Export) {
		out.Linkage = enum.LinkageInternal
	} else if m.DLLExport && m.Target.OS == targets.Windows {
		out.DLLStorageClass = enum.DLLStorageClassDLLExport
	}
	if f.Has(ir.Weak) {
		out.Linkage = enum.LinkageWeakODR
		if m.Target.OS.Format() == targets.COFF { // which merges definitions in no other way
			out.Comdat = &lir.ComdatDef{Name: f.Name, Kind: enum.SelectionKindAny}
			m.out.ComdatDefs = append(m.out.ComdatDefs, out.Comdat)
		}
	}
	return out
}

func (m *module) attributes(f *ir.Func) []lir.FuncAttribute {
	defined, t := f.Body != nil, m.Target
	width := strconv.Itoa(t.RegisterBits)
	var list []lir.FuncAttribute
	for _, row := range []struct {
		attribute ll.Attribute
		applies   bool
	}{
		{"nounwind", true},
		{"noreturn", f.Has(ir.NoReturn)},
		{"noinline", f.Has(ir.NoInline)},
		{"cold", f.Has(ir.Cold)},
		{"optsize", defined && (f.Has(ir.Cold) || m.Opt.Level == 1)},
		{"uwtable", defined && t.Arch != targets.AMDGPU}, // or debug information would add it, and change the order of prologues
		{`"no-builtins"`, defined},                       // or LLVM turns loops into calls of the C library
		{ll.Setting("frame-pointer", "all"), defined && m.FramePointer},
		{ll.Setting("probe-stack", "inline-asm"), defined && t.Arch != targets.AMDGPU && t.OS.Format() == targets.ELF},
		{ll.Setting("target-cpu", t.CPU), defined}, // for those who take the IR to another compiler
		{ll.Setting("target-features", t.FeatureString()), defined},
		{ll.Setting("tune-cpu", t.TuneCPU), defined && t.TuneCPU != ""},
		{ll.Setting("min-legal-vector-width", width), t.Has("avx512f")},
		{ll.Setting("prefer-vector-width", width), t.Has("avx512f")},
	} {
		if row.applies {
			list = append(list, row.attribute)
		}
	}
	return list
}

// elemType returns the type that holds an e. Where the target has no float16 arithmetic
// that is an integer, since LLVM would call a library for the simplest operation on a half.
func (m *module) elemType(e ir.Elem) ll.Type {
	switch {
	case e == ir.Ptr:
		return ll.Ptr
	case e == ir.F64:
		return ll.F64
	case e == ir.F32:
		return ll.F32
	case e == ir.F16 && m.Target.HasHalfArithmetic():
		return ll.F16
	}
	return ll.Int(e.Bits())
}

// shaped returns the type that has an elem for each of the lanes, or one if there are none.
func (m *module) shaped(elem ll.Type, lanes int) ll.Type {
	return ll.Vector(elem, m.vectorLanes(lanes))
}

// vectorLanes returns the length of the LLVM vector that holds the given lanes.
func (m *module) vectorLanes(lanes int) int {
	if m.Target.Arch == targets.AMDGPU {
		return 0
	}
	return lanes
}

// typeOf returns the type of a value in its plain form. A varying pointer is an integer.
func (m *module) typeOf(t ir.Type) ll.Type {
	if t.Elem == ir.Ptr && t.Varying() {
		t.Elem = ir.I64
	}
	return m.shaped(m.elemType(t.Elem), t.Lanes)
}
