package ast

// An Op is a unary or binary operator. The type of the operands says whether it is signed or floating.
type Op uint8

// The operators.
const (
	Add Op = iota + 1
	Sub
	Mul
	Div
	Rem
	Shl
	Shr
	And
	Or
	Xor

	Eq
	Ne
	Lt
	Le
	Gt
	Ge

	LogicalAnd
	LogicalOr

	Neg
	Complement // ~, of an integer
	Not        // !, of a bool
)

var spellings = [...]string{
	Add: "+", Sub: "-", Mul: "*", Div: "/", Rem: "%", Shl: "<<", Shr: ">>", And: "&", Or: "|", Xor: "^",
	Eq: "==", Ne: "!=", Lt: "<", Le: "<=", Gt: ">", Ge: ">=",
	LogicalAnd: "&&", LogicalOr: "||", Neg: "-", Complement: "~", Not: "!",
}

func (op Op) String() string { return spellings[op] }

// IsComparison reports whether op is one of Eq to Ge.
func (op Op) IsComparison() bool { return Eq <= op && op <= Ge }
