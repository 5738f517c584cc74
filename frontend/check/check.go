package check

import (
	"fmt"

	"github.com/goispc/goispc/frontend/ast"
	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/frontend/syntax"
	"github.com/goispc/goispc/types"
)

// Config is what the meaning of a program depends on, besides its text.
type Config struct {
	Layout types.Layout
	// MaskBits is the size of an element of __mask: 1, 8, 16, 32 or 64.
	MaskBits int
	// Constants are predeclared, each as a const uniform int32.
	Constants map[string]int64
	// Library is the standard library, or nil for none.
	Library Library
	// Addressing64 makes size_t and sizeof 64 bits wide.
	Addressing64 bool
	// NoInternalExports gives every exported function the external_only attribute.
	NoInternalExports bool
	// Intrinsic gives the signature of an LLVM intrinsic for arguments of the given types.
	// If it is nil, programs may not call intrinsics.
	Intrinsic func(name string, args []*types.Type) (*types.Signature, error)
}

// A Library provides declarations on demand.
type Library interface {
	// Lookup returns every declaration of name in order, and the same nodes on each call.
	Lookup(name string) []syntax.Decl
}

// The limits of a program.
const (
	maxObjectSize    = 1 << 40 // bytes
	maxDataSize      = 1 << 28 // bytes of all the variables that take room in the object file
	maxVectorLen     = 1 << 12
	maxSOAWidth      = 1 << 12
	maxAlignment     = 1 << 28
	maxTemplateDepth = 256
	maxInstances     = 20_000
)

// A checker holds the state of one call of Check.
type checker struct {
	env
	config  Config
	log     *source.Log
	program *ast.Program

	fileScope, libraryScope *scope
	loadedNames             map[string]bool
	loadedDecls             map[syntax.Decl]bool

	queue     []*function // used, with the body still to check
	constants map[*ast.Var]*ast.Const
	literals  map[ast.Expr]bool // constants that are written out, and so convert cheaply in calls
	structs   map[*types.StructDef]*structFacts
	// placeholders stand for the type parameters of templates, by position.
	placeholders []*types.Type
	said         map[remark]bool

	declared  int // functions and templates
	instances int
	anonymous int // structs
	abandoned int // constructs
	dataSize  int64
}

// An env is where in the program the checker is.
type env struct {
	scope   *scope
	body    *body    // nil outside functions
	control *control // the innermost enclosing control statement
	library bool
	// tentative says that an error only rules out a template as a candidate.
	tentative bool
	// sketch says that the parameters of a template stand for no real arguments.
	sketch bool
}

// Check checks file, which has no syntax errors. It returns nil if it adds errors to log.
func Check(file *syntax.File, config Config, log *source.Log) *ast.Program {
	c := &checker{
		config:      config,
		log:         log,
		program:     &ast.Program{Layout: config.Layout},
		loadedNames: map[string]bool{},
		loadedDecls: map[syntax.Decl]bool{},
		constants:   map[*ast.Var]*ast.Const{},
		literals:    map[ast.Expr]bool{},
		structs:     map[*types.StructDef]*structFacts{},
		said:        map[remark]bool{},
	}
	c.libraryScope = &scope{parent: universe(config)}
	c.fileScope = &scope{parent: c.libraryScope}
	c.scope = c.fileScope

	before := log.Errors()
	for _, d := range file.Decls {
		c.topLevel(d)
	}
	// Depth first, so that endless instantiation meets its limit at once.
	for len(c.queue) > 0 {
		f := c.queue[len(c.queue)-1]
		c.queue = c.queue[:len(c.queue)-1]
		c.try(func() { c.usedBody(f) })
	}
	c.assignSymbols()
	if log.Errors() > before {
		return nil
	}
	return c.program
}

func (c *checker) topLevel(d syntax.Decl) {
	c.try(func() {
		switch d := d.(type) {
		case *syntax.GenDecl:
			c.genDecl(d)
		case *syntax.FuncDecl:
			c.funcDecl(d)
		case *syntax.TemplateDecl:
			c.templateDecl(d)
		case *syntax.ExportTypes:
			for _, specs := range d.Types {
				c.program.Exported = append(c.program.Exported, c.specifiers(specs).Bind(types.Uniform))
			}
		}
	})
}

// assignSymbols numbers the symbols that would otherwise coincide. Those that other objects see choose first.
func (c *checker) assignSymbols() {
	uses := map[string]int{}
	assign := func(symbol *string) {
		if uses[*symbol]++; uses[*symbol] > 1 {
			*symbol += fmt.Sprintf(".%d", uses[*symbol]-1)
		}
	}
	for _, static := range []bool{false, true} {
		for _, f := range c.program.Funcs {
			if (f.Linkage == ast.Static) != static {
				continue
			}
			assign(&f.Symbol)
			if f.Linkage == ast.Export && f.Symbol != f.Name {
				uses[f.Name]++
			}
		}
		for _, v := range c.program.Globals {
			if (v.Linkage == ast.Static) == static {
				assign(&v.Symbol)
			}
		}
	}
}
