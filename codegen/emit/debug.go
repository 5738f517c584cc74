package emit

import (
	"cmp"

	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/metadata"

	"github.com/goispc/goispc/codegen/emit/ll"
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/targets"
	"github.com/goispc/goispc/types"
)

// Debug says how much debug information to emit.
type Debug uint8

// The amounts of debug information. Neither changes the code.
const (
	DebugNone  Debug = iota
	DebugLines       // functions and line numbers
	DebugFull        // variables and their types too
)

const defaultDWARFVersion = 4

// A debugUnit holds the debug information of a module.
type debugUnit struct {
	*module
	unit   *metadata.DICompileUnit
	layout types.Layout
	files  map[string]*metadata.DIFile
	named  map[namedType]metadata.Field
}

func newDebugUnit(m *module) *debugUnit {
	d := &debugUnit{
		module: m,
		layout: types.Layout{Lanes: m.Target.Width, LaneBits: m.Target.ElementBits},
		files:  map[string]*metadata.DIFile{},
		named:  map[namedType]metadata.Field{},
	}
	d.unit = ll.Define(m.out, &metadata.DICompileUnit{
		Distinct: true, Language: enum.DwarfLangCPlusPlus, File: d.file(m.Source), Producer: "goispc",
		IsOptimized: m.Opt.Level > 0, EmissionKind: enum.EmissionKindFullDebug, Globals: m.out.Node(),
	})
	if m.Debug == DebugLines {
		d.unit.EmissionKind = enum.EmissionKindLineTablesOnly
	}
	m.out.Name("llvm.dbg.cu", d.unit)
	m.out.Flag("Debug Info Version", 3)
	if m.Target.OS == targets.Windows && m.DWARFVersion == 0 {
		m.out.Flag("CodeView", 1)
	} else {
		m.out.Flag("Dwarf Version", cmp.Or(m.DWARFVersion, defaultDWARFVersion))
	}
	return d
}

func (d *debugUnit) file(name string) *metadata.DIFile {
	if d.files[name] == nil {
		d.files[name] = ll.Define(d.out, &metadata.DIFile{Filename: name, Directory: d.Directory})
	}
	return d.files[name]
}

// place returns the file and the line of pos. What has no source is on line 0 of the main file.
func (d *debugUnit) place(pos source.Pos) (*metadata.DIFile, int64) {
	at := d.Files.Position(pos)
	return d.file(cmp.Or(at.File, d.Source)), int64(at.Line)
}

// shows reports whether a debugger is to know of v.
func (d *debugUnit) shows(v *ir.Variable) bool {
	return d.Debug == DebugFull && v != nil && v.Name != "" && v.Type != nil && !d.inLibrary(v.Pos)
}

func (d *debugUnit) inLibrary(pos source.Pos) bool {
	file := d.Files.File(pos)
	return file != nil && file.Library
}

func (d *debugUnit) describeGlobal(g *ir.Global) {
	if g.External || !d.shows(g.Variable) {
		return
	}
	file, line := d.place(g.Variable.Pos)
	variable := ll.Define(d.out, &metadata.DIGlobalVariable{
		Distinct: true, Name: g.Variable.Name, Scope: d.unit, File: file, Line: line,
		Type: d.describe(g.Variable.Type), IsLocal: !g.Public, IsDefinition: true,
	})
	node := ll.Define(d.out, &metadata.DIGlobalVariableExpression{Var: variable, Expr: expression()})
	d.unit.Globals.Fields = append(d.unit.Globals.Fields, node)
	d.globals[g].Metadata = append(d.globals[g].Metadata, &metadata.Attachment{Name: "dbg", Node: node})
}

func expression(fields ...metadata.DIExpressionField) *metadata.DIExpression {
	return &metadata.DIExpression{MetadataID: -1, Fields: fields}
}

// A debugScope holds the debug information of a function. Its methods do nothing if it is nil.
type debugScope struct {
	*debugUnit
	f         *function
	scope     metadata.Field
	scopeFile *metadata.DIFile
	pos       source.Pos // of the current location
	locations map[locationKey]*metadata.DILocation
	variables map[*ir.Variable]localVariable
	shadowing map[*ir.Value][]*ir.Variable // by the operation before which their scope opens
	slots     map[*ir.Variable]*ir.Value
}

type locationKey struct {
	pos   source.Pos
	scope metadata.Field
}

// A localVariable is described in a scope, and so must each of its values be.
type localVariable struct {
	node     *metadata.DILocalVariable
	location *metadata.DILocation
}

func (d *debugUnit) enter(f *function) *debugScope {
	if d == nil {
		return nil
	}
	file, line := d.place(f.source.Pos)
	program := ll.Define(d.out, &metadata.DISubprogram{
		Distinct: true, Scope: file, Name: cmp.Or(f.source.SourceName, f.source.Name), File: file, Line: line, ScopeLine: line,
		Type:         ll.Define(d.out, &metadata.DISubroutineType{Types: d.out.Node()}),
		IsDefinition: true, IsLocal: f.Func.Linkage == enum.LinkageInternal, IsOptimized: d.unit.IsOptimized, Unit: d.unit,
	})
	f.Func.Metadata = append(f.Func.Metadata, &metadata.Attachment{Name: "dbg", Node: program})
	s := &debugScope{
		debugUnit: d, f: f, scope: program, scopeFile: file, pos: f.source.Pos,
		locations: map[locationKey]*metadata.DILocation{},
		variables: map[*ir.Variable]localVariable{},
		slots:     map[*ir.Variable]*ir.Value{},
	}
	f.Location = s.location()
	if d.Debug == DebugFull {
		s.declareVariables()
	}
	return s
}

// location returns the node for the current position in the current scope.
func (s *debugScope) location() *metadata.DILocation {
	key := locationKey{s.pos, s.scope}
	if s.locations[key] == nil {
		scope := s.scope
		file, line := s.place(s.pos)
		if file != s.scopeFile {
			scope = ll.Define(s.out, &metadata.DILexicalBlockFile{Scope: scope, File: file})
		}
		s.locations[key] = ll.Define(s.out, &metadata.DILocation{Line: line, Column: int64(s.Files.Position(s.pos).Column), Scope: scope})
	}
	return s.locations[key]
}

// before moves to the line of v. Code from the library stays on the line that called for it.
func (s *debugScope) before(v *ir.Value) {
	if s == nil {
		return
	}
	if v.Pos != source.NoPos && (!s.inLibrary(v.Pos) || s.inLibrary(s.pos)) {
		s.pos = v.Pos
	}
	for _, variable := range s.shadowing[v] {
		s.scope = ll.Define(s.out, &metadata.DILexicalBlock{Distinct: true, Scope: s.scope, File: s.scopeFile})
		s.declare(variable)
	}
	s.f.Location = s.location()
}

// nest returns the function that closes the scopes opened until it is called.
func (s *debugScope) nest() func() {
	if s == nil {
		return func() {}
	}
	outer := s.scope
	return func() { s.scope = outer }
}
