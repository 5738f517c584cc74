package ast

import (
	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/types"
)

// A Program is one checked translation unit.
type Program struct {
	Layout types.Layout
	// Funcs holds the user's functions in order of declaration, and the template instances
	// and library functions that they use. Builtins are not listed.
	Funcs []*Func
	// Globals holds the variables with static storage, static locals among them.
	Globals []*Var
	// Exported holds the types that "export { ... }" adds to the header.
	Exported []*types.Type
}

// A Linkage says who else can name a function or a variable.
type Linkage uint8

// The linkages.
const (
	Local   Linkage = iota // an automatic variable or a parameter
	Static                 // this object only; all of the library is static
	Extern                 // other objects too
	ExternC                // other objects too, under the plain name and without a mask
	Export                 // as Extern, and a second entry under the plain name for C
)

// An Inlining is what a function's declaration asks of the inliner.
type Inlining uint8

// The requests.
const (
	MayInline Inlining = iota
	Inline
	NoInline
)

// A Func is a function, or an instance of a function template.
type Func struct {
	Name string
	// Symbol is unique in the program: ispc's mangled name, or the plain name for extern "C"
	// and unmangled functions. It has no target suffix.
	Symbol  string
	Span    source.Span      // of the name, in the definition if there is one
	Sig     *types.Signature // also says whether it is a task, and whether it takes a mask
	Params  []*Var
	Body    *Block // nil if it is only declared
	Linkage Linkage
	Inline  Inlining
	Attributes

	Library  bool   // it comes from the standard library
	Builtin  string // NAME, for the library's bodiless __builtin_NAME
	Instance bool   // it comes from a template, so other objects may define the same symbol

	Labels       []*Label // the targets of its gotos
	Launches     bool     // it has a launch, and so syncs before it returns
	AddressTaken bool     // it is used other than by being called or launched
}

// Attributes are the __attribute__, __declspec and calling convention marks of a function.
type Attributes struct {
	Unmangled    bool // Symbol is the plain name, with no target suffix
	ExternalOnly bool // an export that has only its entry for C
	VectorCall   bool
	RegCall      bool
}

// Type returns the type of f.
func (f *Func) Type() *types.Type { return types.FunctionOf(f.Sig) }

// A Var is a variable or a parameter. Whether it is const is part of its type.
type Var struct {
	Name    string // empty for a parameter without a name
	Symbol  string // unique in the program; only for a variable with static storage
	Span    source.Span
	Type    *types.Type
	Linkage Linkage // Local, Static or Extern
	// Init is the first value of a variable with static storage, or nil for zero. It is a Const,
	// an Address, or a Composite of these. An automatic variable has its own in its Decl.
	Init Expr
	// Imported marks an extern variable that this program does not define.
	Imported bool

	ForeachIndex bool // it is the variable of a foreach of any kind
	Library      bool
}

// IsGlobal reports whether v has static storage.
func (v *Var) IsGlobal() bool { return v.Linkage != Local }

// A Label is the target of gotos.
type Label struct {
	Name string
	Span source.Span
}
