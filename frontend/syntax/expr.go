package syntax

import "github.com/goispc/goispc/frontend/token"

// An Expr is an expression. Parentheses leave no node.
type Expr interface {
	Node
	expr()
}

// An Ident is a name. That of an overloaded operator has no space: "operator+".
type Ident struct {
	Extent
	Name string
}

// An IntLit is an integer or character literal.
type IntLit struct {
	Extent
	token.Integer
}

// A FloatLit is a floating-point literal.
type FloatLit struct {
	Extent
	token.Real
}

// A BoolLit is true or false.
type BoolLit struct {
	Extent
	Value bool
}

// A NullLit is NULL.
type NullLit struct{ Extent }

// A StringLit is one or more adjacent strings, with their escapes decoded.
// It appears only in print, assert and attributes.
type StringLit struct {
	Extent
	Value string
}

// An InitList is a list in braces. It appears only as an initializer, or within one.
type InitList struct {
	Extent
	Elems []Expr
}

// A Unary is a prefix operation: Add, Sub, Not, Tilde, Inc, Dec, And (address of) or Mul (dereference).
type Unary struct {
	Extent
	Op token.Kind
	X  Expr
}

// A Postfix is X++ or X--.
type Postfix struct {
	Extent
	Op token.Kind
	X  Expr
}

// A Binary is an arithmetic, comparing or logical operation, or token.Comma.
type Binary struct {
	Extent
	Op   token.Kind
	X, Y Expr
}

// An Assign is X = Y, or a compound assignment, whose Op.Operator() is the operation.
type Assign struct {
	Extent
	Op   token.Kind
	X, Y Expr
}

// A Conditional is Cond ? Then : Else.
type Conditional struct {
	Extent
	Cond, Then, Else Expr
}

// A Cast is (Type) X.
type Cast struct {
	Extent
	Type *Type
	X    Expr
}

// An Index is X[Index].
type Index struct {
	Extent
	X, Index Expr
}

// A Member is X.Name or X->Name, which may be a swizzle.
type Member struct {
	Extent
	X     Expr
	Name  *Ident
	Arrow bool
}

// A TemplateID is Name<Args>.
type TemplateID struct {
	Extent
	Name *Ident
	Args []*TemplateArg
}

// A Call is Func(Args).
type Call struct {
	Extent
	Func Expr
	Args []Expr
}

// An IntrinsicCall is @llvm.name(Args).
type IntrinsicCall struct {
	Extent
	Name string // without the @
	Args []Expr
}

// A Launch is launch[Counts] Call.
type Launch struct {
	Extent
	// Counts has up to three entries, and Counts[0] goes with taskIndex0:
	// launch[a, b] and launch[b][a] give the same list.
	Counts []Expr
	Call   *Call
}

// A Sizeof has either a Type or an X.
type Sizeof struct {
	Extent
	Type *Type
	X    Expr
}

// An Alloca is __alloca(Size).
type Alloca struct {
	Extent
	Size Expr
}

// A New is "new Type", "new Type[Count]" or "new Type(Init)".
type New struct {
	Extent
	Rate  Qualifiers // Uniform or Varying if written before new
	Type  *Type
	Count Expr      // may be nil
	Init  *InitList // what is in the parentheses, even a single value; may be nil
}

func (*Ident) expr()         {}
func (*IntLit) expr()        {}
func (*FloatLit) expr()      {}
func (*BoolLit) expr()       {}
func (*NullLit) expr()       {}
func (*StringLit) expr()     {}
func (*InitList) expr()      {}
func (*Unary) expr()         {}
func (*Postfix) expr()       {}
func (*Binary) expr()        {}
func (*Assign) expr()        {}
func (*Conditional) expr()   {}
func (*Cast) expr()          {}
func (*Index) expr()         {}
func (*Member) expr()        {}
func (*TemplateID) expr()    {}
func (*Call) expr()          {}
func (*IntrinsicCall) expr() {}
func (*Launch) expr()        {}
func (*Sizeof) expr()        {}
func (*Alloca) expr()        {}
func (*New) expr()           {}
