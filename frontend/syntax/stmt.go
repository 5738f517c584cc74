package syntax

import "github.com/goispc/goispc/frontend/token"

// A Stmt is a statement.
type Stmt interface {
	Node
	stmt()
}

// Unroll is what a #pragma asks of the loop after it. The zero value asks nothing.
type Unroll struct {
	Mode  UnrollMode
	Count int // for UnrollCount
}

// An UnrollMode is a form of the unrolling pragmas.
type UnrollMode uint8

// The modes of Unroll.
const (
	UnrollDefault UnrollMode = iota
	UnrollNever              // #pragma nounroll
	UnrollFully              // #pragma unroll
	UnrollCount              // #pragma unroll N
)

// A Dimension is Name = Start ... End in a foreach.
type Dimension struct {
	Extent
	Name       *Ident
	Start, End Expr
}

// A Block is statements in braces.
type Block struct {
	Extent
	Stmts []Stmt
}

// An Empty is a semicolon alone.
type Empty struct{ Extent }

// A DeclStmt is a declaration inside a function.
type DeclStmt struct {
	Extent
	Decl *GenDecl
}

// An ExprStmt is an expression evaluated for its effects.
type ExprStmt struct {
	Extent
	X Expr
}

// An If is if or cif.
type If struct {
	Extent
	Coherent bool
	Cond     Expr
	Then     Stmt
	Else     Stmt // may be nil
}

// A Switch is a switch, whose Case labels may be anywhere in Body.
type Switch struct {
	Extent
	Tag  Expr
	Body Stmt
}

// A Case is a case or default label. It stands in a Block by itself, before the
// statements that it labels; a labelled statement elsewhere is wrapped in a Block.
type Case struct {
	Extent
	Value Expr // nil for default
}

// A Label is the target of a goto. Like a Case, it stands in a Block by itself.
type Label struct {
	Extent
	Name *Ident
}

// A For is for, cfor, while or cwhile. Init, Cond and Post may each be nil.
type For struct {
	Extent
	Coherent   bool
	Unroll     Unroll
	Init       Stmt // a *DeclStmt or an *ExprStmt
	Cond, Post Expr
	Body       Stmt
}

// A Do is do or cdo.
type Do struct {
	Extent
	Coherent bool
	Unroll   Unroll
	Body     Stmt
	Cond     Expr
}

// A Foreach is foreach or foreach_tiled.
type Foreach struct {
	Extent
	Tiled      bool
	Unroll     Unroll
	Dimensions []*Dimension // outermost first
	Body       Stmt
}

// A ForeachActive is foreach_active (Name) Body.
type ForeachActive struct {
	Extent
	Unroll Unroll
	Name   *Ident
	Body   Stmt
}

// A ForeachUnique is foreach_unique (Name in X) Body.
type ForeachUnique struct {
	Extent
	Unroll Unroll
	Name   *Ident
	X      Expr
	Body   Stmt
}

// A Branch is token.Break, token.Continue or token.Goto.
type Branch struct {
	Extent
	Kind  token.Kind
	Label *Ident // of a goto
}

// A Return is a return statement.
type Return struct {
	Extent
	X Expr // may be nil
}

// An UnmaskedBlock is unmasked { }.
type UnmaskedBlock struct {
	Extent
	Body *Block
}

// A Sync is sync.
type Sync struct{ Extent }

// A Delete is delete X or delete[] X, which mean the same.
type Delete struct {
	Extent
	X Expr
}

// A Print is print(Format, Args).
type Print struct {
	Extent
	Format *StringLit
	Args   []Expr
}

// An Assert is __assert(Text, Cond), which the macro assert(Cond) expands to.
type Assert struct {
	Extent
	Text *StringLit
	Cond Expr
}

func (*Block) stmt()         {}
func (*Empty) stmt()         {}
func (*DeclStmt) stmt()      {}
func (*ExprStmt) stmt()      {}
func (*If) stmt()            {}
func (*Switch) stmt()        {}
func (*Case) stmt()          {}
func (*Label) stmt()         {}
func (*For) stmt()           {}
func (*Do) stmt()            {}
func (*Foreach) stmt()       {}
func (*ForeachActive) stmt() {}
func (*ForeachUnique) stmt() {}
func (*Branch) stmt()        {}
func (*Return) stmt()        {}
func (*UnmaskedBlock) stmt() {}
func (*Sync) stmt()          {}
func (*Delete) stmt()        {}
func (*Print) stmt()         {}
func (*Assert) stmt()        {}
