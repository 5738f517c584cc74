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
	bodies  map[*ir.Func]*ir.Func // of the functions that only adapt ispc's convention to the direct one
	globals map[*ast.Var]*ir.Global
	named   map[string]*ir.Func
	strings map[string]*ir.Global
}

// Program lowers p.
func Program(p *ast.Program, c Config) *ir.Module {
	m := &module{
		Config: c, out: &ir.Module{Width: p.Layout.Lanes}, layout: p.Layout,
		funcs: map[*ast.Func]*ir.Func{}, bodies: map[*ir.Func]*ir.Func{}, globals: map[*ast.Var]*ir.Global{},
		named: map[string]*ir.Func{}, strings: map[string]*ir.Global{},
	}
	for _, f := range p.Funcs {
		m.funcs[f] = m.declare(f)
	}
	for _, v := range p.Globals {
		m.globals[v] = m.declareGlobal(v)
	}
	for _, v := range p.Globals {
		m.encode(m.globals[v], 0, v.Type, v.Init)
	}
	for _, f := range p.Funcs {
		if f.Body == nil {
			continue
		}
		m.define(f)
		if f.Linkage == ast.Export {
			m.defineEntry(f)
		}
	}
	return m.out
}

func (m *module) add(f *ir.Func) *ir.Func {
	m.out.Funcs, m.named[f.Name] = append(m.out.Funcs, f), f
	return f
}

func (m *module) declare(f *ast.Func) *ir.Func {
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
		ir.Public:   !private || f.Body == nil,
		ir.Weak:     !private && f.Body != nil && f.Instance,
		ir.Task:     f.Sig.Task,
		ir.Inline:   f.Inline == ast.Inline,
		ir.NoInline: f.Inline == ast.NoInline,
		ir.Library:  f.Library,
	} {
		if present {
			out.Attrs |= attr
		}
	}
	if same := m.named[out.Name]; same != nil && f.Body == nil {
		return same
	}
	if how == asISPC && f.Body != nil {
		m.bodies[out] = m.add(&ir.Func{
			Name: out.Name + ".direct", SourceName: f.Name, Sig: m.signature(f.Sig, direct),
			Attrs: out.Attrs &^ (ir.Public | ir.Weak), Pos: out.Pos,
		})
	}
	return m.add(out)
}
