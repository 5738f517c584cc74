package syntax

import (
	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/frontend/token"
)

// A Node is any part of the tree.
type Node interface{ Span() source.Span }

// Extent is embedded in every node, and holds the text that it came from.
type Extent struct{ At source.Span }

// Span returns the text that the node came from.
func (e Extent) Span() source.Span { return e.At }

// A File is a translation unit. The declarations of an extern "C" { } block
// are listed one by one, each with that linkage.
type File struct{ Decls []Decl }

// A Decl is a *GenDecl, a *FuncDecl, a *TemplateDecl or an *ExportTypes.
// Only a *GenDecl appears inside a function or a struct.
type Decl interface {
	Node
	decl()
}

// A GenDecl declares variables, struct members, typedefs or function
// prototypes. Without declarators, it declares only the type in Specs.
type GenDecl struct {
	Extent
	Specs       *Specs
	Declarators []*Declarator
}

// A FuncDecl defines a function. Its declarator's Func is never nil.
type FuncDecl struct {
	Extent
	Specs      *Specs
	Declarator *Declarator
	// Body is nil in a template that is only declared or instantiated, and
	// where LazyBody stands in for it.
	Body *Block
	// LazyBody is set in a function of the library, and parses the body on its first call.
	LazyBody func() *Block
}

// HasBody reports whether d is a definition, without parsing its body.
func (d *FuncDecl) HasBody() bool { return d.Body != nil || d.LazyBody != nil }

// Block returns d's body, parsing it if need be, or nil if there is none.
func (d *FuncDecl) Block() *Block {
	if d.LazyBody != nil {
		return d.LazyBody()
	}
	return d.Body
}

// A TemplateKind tells the three uses of the word template apart.
type TemplateKind uint8

// The kinds of TemplateDecl.
const (
	Primary        TemplateKind = iota // template <typename T> T f(T x) ...
	Specialization                     // template <> int f<int>(int x) ...
	Instantiation                      // template int f<int>(int x);
)

// A TemplateDecl declares, specializes or instantiates a function template.
type TemplateDecl struct {
	Extent
	Kind   TemplateKind
	Params []*TemplateParam // of a Primary
	Func   *FuncDecl
}

// A TemplateParam is "typename T", or a value such as "int N".
type TemplateParam struct {
	Extent
	Name    *Ident
	Type    *Specs       // nil for typename
	Default *TemplateArg // may be nil
}

// A TemplateArg has either a Type or a Value.
type TemplateArg struct {
	Extent
	Type  *Type
	Value Expr
}

// ExportTypes is "export { A, B };", which puts types in the header.
type ExportTypes struct {
	Extent
	Types []*Specs
}

func (*GenDecl) decl()      {}
func (*FuncDecl) decl()     {}
func (*TemplateDecl) decl() {}
func (*ExportTypes) decl()  {}

// Storage is a storage class or linkage.
type Storage uint8

// The storage classes.
const (
	NoStorage Storage = iota
	Static
	Typedef
	Extern
	ExternC
	ExternSYCL
)

func (s Storage) String() string {
	return [...]string{"", "static", "typedef", "extern", `extern "C"`, `extern "SYCL"`}[s]
}

// Qualifiers is a set of qualifying keywords.
type Qualifiers uint16

// The qualifiers, in the order of their tokens.
const (
	Const Qualifiers = 1 << iota
	Uniform
	Varying
	Signed
	Unsigned
	Task
	Unmasked
	Export
	Inline
	Noinline
	Vectorcall
	Regcall
)

// Has reports whether q holds any of some.
func (q Qualifiers) Has(some Qualifiers) bool { return q&some != 0 }

// String spells the qualifiers, with spaces between them.
func (q Qualifiers) String() string {
	text := ""
	for k := token.Const; k.IsQualifier(); k++ {
		if q.Has(qualifier(k)) {
			text += " " + k.String()
		}
	}
	return text[min(1, len(text)):]
}

func qualifier(k token.Kind) Qualifiers { return 1 << (k - token.Const) }

// Specs are the specifiers that open a declaration or a type.
type Specs struct {
	Extent
	Storage    Storage
	Qualifiers Qualifiers
	// Base is never nil: where no type is written, as in "unsigned x", it is the BasicType int.
	Base       BaseType
	VectorLen  Expr // the N of float<N>, or nil
	SOAWidth   Expr // the N of soa<N>, or nil
	Attributes []*Attribute
	Declspecs  []*Ident // the words of __declspec(safe, cost1)
}

// An Attribute is one entry of __attribute__((name, name(arg))).
type Attribute struct {
	Extent
	Name *Ident
	Arg  Expr // nil, a *StringLit or a constant expression
}

// A BaseType is a *BasicType, a *NamedType, a *StructType or an *EnumType.
type BaseType interface {
	Node
	baseType()
}

// A BasicType is a keyword from token.Void to token.Double; int is token.Int32.
type BasicType struct {
	Extent
	Kind token.Kind
}

// A NamedType names a typedef, a struct, an enum or a template's type
// parameter, or one of size_t, ptrdiff_t, intptr_t and uintptr_t.
type NamedType struct {
	Extent
	Name string
}

// A StructType is "struct Name", with or without members.
type StructType struct {
	Extent
	Name       *Ident // nil if anonymous
	Defined    bool   // braces follow, though they may be empty
	Members    []*GenDecl
	Attributes []*Attribute // those after the closing brace
}

// An EnumType is "enum Name", with or without enumerators.
type EnumType struct {
	Extent
	Name        *Ident // nil if anonymous
	Defined     bool
	Enumerators []*Enumerator
}

// An Enumerator is one name of an enum.
type Enumerator struct {
	Extent
	Name  *Ident
	Value Expr // may be nil
}

func (*BasicType) baseType()  {}
func (*NamedType) baseType()  {}
func (*StructType) baseType() {}
func (*EnumType) baseType()   {}

// A Declarator gives a name, and says how its type derives from the specifiers'.
type Declarator struct {
	Extent
	Name *Ident // nil in a Type, and in a parameter without one; may be "operator+"
	// TemplateArgs follow the name in a specialization or instantiation.
	TemplateArgs []*TemplateArg
	// Derived is in the order of application, starting from the specifiers'
	// type: "*a[2][3]" is Pointer, Array 3, Array 2, and "(*f)()" is Func, Pointer.
	Derived []Derivation
	Init    Expr // an initializer or default argument, perhaps an *InitList; may be nil
}

// Func returns the parameter list if d declares a function, and otherwise nil.
func (d *Declarator) Func() *Func {
	if len(d.Derived) == 0 {
		return nil
	}
	f, _ := d.Derived[len(d.Derived)-1].(*Func)
	return f
}

// A Derivation is a *Pointer, a *Reference, an *Array or a *Func.
type Derivation interface {
	Node
	derivation()
}

// A Pointer is "*" and the qualifiers after it.
type Pointer struct {
	Extent
	Qualifiers Qualifiers
}

// A Reference is "&".
type Reference struct{ Extent }

// An Array is "[Len]".
type Array struct {
	Extent
	Len Expr // nil for []
}

// A Func is a parameter list. "(void)" has no parameters.
type Func struct {
	Extent
	Params []*Type
}

func (*Pointer) derivation()   {}
func (*Reference) derivation() {}
func (*Array) derivation()     {}
func (*Func) derivation()      {}

// A Type is specifiers and one declarator, which is never nil. It is a
// parameter, or the nameless type in a cast, sizeof, new or template argument.
type Type struct {
	Extent
	Specs      *Specs
	Declarator *Declarator
}
