package lower

import (
	"strings"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/frontend/ast"
	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/opt"
	"github.com/goispc/goispc/targets"
	"github.com/goispc/goispc/types"
)

// A Config is what lowering needs to know beside the program.
type Config struct {
	Target *targets.Target
	Opt    opt.Opt
	Files  *source.FileSet // for the messages of failed assertions
	Log    *source.Log

	HeapAlignment int  // what new aligns to, if not 0
	Instrument    bool // report control flow to ISPCInstrument
	HideMasked    bool // only this program calls the masked forms of its exports
}

// A module is the state that the functions of one program share.
type module struct {
	Config
	out    *ir.Module
	layout types.Layout

	funcs   map[*ast.Func]*ir.Func
	bodies  map[*ast.Func]*ir.Func // where the function in funcs only adapts ispc's convention to the direct one
	globals map[*ast.Var]*ir.Global
	named   map[string]*ir.Func
	strings map[string]*ir.Global
}

// Program lowers p.
func Program(p *ast.Program, c Config) *ir.Module {
	m := &module{
		Config: c, out: &ir.Module{Width: p.Layout.Lanes}, layout: p.Layout,
		funcs: map[*ast.Func]*ir.Func{}, bodies: map[*ast.Func]*ir.Func{}, globals: map[*ast.Var]*ir.Global{},
		named: map[string]*ir.Func{}, strings: map[string]*ir.Global{},
	}
	for _, f := range p.Funcs {
		m.funcs[f] = m.declare(f)
	}
	for _, f := range p.Funcs {
		if f.Linkage == ast.Export && f.Body != nil {
			m.defineEntry(f)
		}
	}
	for _, v := range p.Globals {
		m.globals[v] = m.declareGlobal(v)
	}
	for _, v := range p.Globals {
		m.encode(m.globals[v], 0, v.Type, v.Init)
	}
	for _, f := range p.Funcs {
		if f.Body != nil {
			m.define(f)
		}
	}
	m.checkNames(p.Globals)
	return m.out
}

// defineEntry adds the function that C calls for the export f.
func (m *module) defineEntry(f *ast.Func) {
	sig := *f.Sig
	sig.Unmasked = true
	entry := &ir.Func{Name: f.Name, SourceName: f.Name, Sig: m.signature(&sig, asC), Attrs: ir.Public | ir.Export, Pos: f.Span.Start}
	m.forward(f, m.add(entry), &sig, asC)
}

// checkNames refuses a variable that would take the place of a function of C's which the program needs.
func (m *module) checkNames(globals []*ast.Var) {
	for _, v := range globals {
		if m.named[m.globals[v].Name] != nil {
			m.Log.Errorf(v.Span, "%q is also the name of a C function that this program calls", v.Name).
				Notef(source.Span{}, "make it static, or rename it")
		}
	}
}

func (m *module) add(f *ir.Func) *ir.Func {
	m.out.Funcs, m.named[f.Name] = append(m.out.Funcs, f), f
	return f
}

func (m *module) declare(f *ast.Func) *ir.Func {
	m.checkCallingConvention(f)
	how := m.conventionOf(f.Sig)
	out := &ir.Func{Name: f.Symbol, SourceName: f.Name, Sig: m.signature(f.Sig, how), Pos: f.Span.Start}
	entryOnly := f.Linkage == ast.Export && f.Body != nil && (f.ExternalOnly || f.Symbol == f.Name)
	if entryOnly {
		out.Name = f.Symbol + ".body"
	}
	name, fromLibm := strings.CutPrefix(f.Name, "__libm_")
	if fromLibm && f.Library {
		out.Name = name
	}
	private := f.Linkage == ast.Static || f.Linkage == ast.Extern && f.Inline == ast.Inline || entryOnly ||
		f.Linkage == ast.Export && m.HideMasked
	for attr, present := range map[ir.Attrs]bool{
		ir.Public:     !private || f.Body == nil,
		ir.Weak:       !private && f.Body != nil && f.Instance,
		ir.Task:       f.Sig.Task,
		ir.Inline:     f.Inline == ast.Inline,
		ir.NoInline:   f.Inline == ast.NoInline,
		ir.Library:    f.Library,
		ir.RegCall:    f.RegCall,
		ir.VectorCall: f.VectorCall,
	} {
		if present {
			out.Attrs |= attr
		}
	}
	if same := m.named[out.Name]; same != nil && f.Body == nil {
		return same
	}
	if how == asISPC && f.Body != nil {
		m.bodies[f] = m.add(&ir.Func{
			Name: out.Name + ".direct", SourceName: f.Name, Sig: m.signature(f.Sig, direct),
			Attrs: out.Attrs &^ (ir.Public | ir.Weak), Pos: out.Pos,
		})
	}
	return m.add(out)
}
