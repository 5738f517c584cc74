package ast

import "github.com/goispc/goispc/frontend/source"

// A Stmt is a statement.
type Stmt interface {
	Span() source.Span
	stmt()
}

// Located is the part that all statements have.
type Located struct{ At source.Span }

// Span implements Stmt.
func (l *Located) Span() source.Span { return l.At }

func (*Located) stmt() {}

// Plain statements.
type (
	// Block is a list of statements.
	Block struct {
		Located
		Stmts []Stmt
	}

	// Decl declares an automatic variable. Init has its type, or is nil.
	Decl struct {
		Located
		Var  *Var
		Init Expr
	}

	// ExprStmt evaluates X for its effects.
	ExprStmt struct {
		Located
		X Expr
	}

	// Print writes Format with each % replaced by the next argument. There are as many
	// arguments as marks; each is a bool, an integer of 32 or 64 bits, a float, a double or a plain pointer.
	Print struct {
		Located
		Format string
		Args   []Expr
	}

	// Assert stops the program if the bool Cond is false in a lane that is on. Text is Cond as written.
	Assert struct {
		Located
		Cond Expr
		Text string
	}

	// Delete frees what the uniform or varying pointer X points to.
	Delete struct {
		Located
		X Expr
	}
)

// Control flow. Conditions are uniform or varying bools.
type (
	// If has a nil Else if it has none. Coherent marks cif.
	If struct {
		Located
		Cond       Expr
		Then, Else *Block
		Coherent   bool
	}

	// Loop is for, while and do. The first clause of a for precedes it in an enclosing block.
	// Cond and Post may be nil. Cond is uniform if it is written so, whatever the body does.
	Loop struct {
		Located
		Cond      Expr
		Post      Expr
		Body      *Block
		BodyFirst bool // do
		Coherent  bool // cfor, cwhile, cdo
		// Varying says that lanes may part: Cond is varying, or a break or continue
		// of this loop stands under a varying condition.
		Varying bool
		Unroll  Unroll
	}

	// Foreach is foreach or foreach_tiled; the last dimension is the innermost.
	Foreach struct {
		Located
		Dims   []Dim
		Body   *Block
		Tiled  bool
		Unroll Unroll
	}

	// ForeachActive runs Body for each lane that is on, alone. Var, a uniform int64, is the lane's number.
	ForeachActive struct {
		Located
		Var    *Var
		Body   *Block
		Unroll Unroll
	}

	// ForeachUnique runs Body for each distinct value of the varying scalar X, with the lanes that
	// hold it on. Var, of X's uniform type, is that value.
	ForeachUnique struct {
		Located
		Var    *Var
		X      Expr
		Body   *Block
		Unroll Unroll
	}

	// Unmasked runs Body with all lanes on. The variables that Body declares outlive it.
	Unmasked struct {
		Located
		Body *Block
	}

	// Switch jumps to one of Cases, which stand as statements in Body. Tag is a 32- or 64-bit integer.
	Switch struct {
		Located
		Tag   Expr
		Body  *Block
		Cases []*Case // in order of appearance, the default among them
		// Varying says that lanes may part: Tag is varying, or a break of this switch
		// stands under a varying condition.
		Varying bool
	}

	// Case marks a place that its switch jumps to. Value has the uniform type of the tag, or is nil for default.
	Case struct {
		Located
		Value *Const
	}

	// Break leaves Target: a Loop or a Switch.
	Break struct {
		Located
		Target Stmt
	}

	// Continue ends the iteration of Target: a Loop or any of the foreach statements.
	Continue struct {
		Located
		Target Stmt
	}

	// Return has a Value of the function's result type, or nil. The value may be a call of type void.
	Return struct {
		Located
		Value Expr
	}

	// Goto jumps to Label. It never stands under varying control flow.
	Goto struct {
		Located
		Label *Label
	}

	// Labeled marks the place of Label, which is before the next statement.
	Labeled struct {
		Located
		Label *Label
	}
)

// A Dim is one dimension of a foreach. Var is a const varying int32, and the bounds are uniform int32.
type Dim struct {
	Var        *Var
	Start, End Expr
}

// An Unroll is what a pragma asks for a loop. A positive one is a number of copies; 1 is nounroll.
type Unroll int

// The requests without a number.
const (
	UnrollDefault Unroll = 0
	UnrollFully   Unroll = -1
)
