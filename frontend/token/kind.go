package token

// A Kind classifies a token.
type Kind uint8

// The kinds of token. Predicates below rely on their order.
const (
	EOF     Kind = iota
	Illegal      // a byte that starts no token, or a quote that is never closed
	Ident
	Number // any integer or floating-point literal
	String
	Char
	Intrinsic // @llvm.name
	Pragma    // a #pragma line; its text is what follows the word "pragma"
	Directive // a whole #define or #undef line, kept for -dD

	Add
	Sub
	Mul
	Div
	Rem
	And
	Or
	Xor
	Shl
	Shr
	Assign
	AddAssign
	SubAssign
	MulAssign
	DivAssign
	RemAssign
	AndAssign
	OrAssign
	XorAssign
	ShlAssign
	ShrAssign
	LogAnd
	LogOr
	Eq
	Ne
	Lt
	Le
	Gt
	Ge
	Not
	Tilde
	Inc
	Dec
	LParen
	RParen
	LBracket
	RBracket
	LBrace
	RBrace
	Comma
	Semicolon
	Colon
	Question
	Dot
	Arrow
	Ellipsis
	Hash
	HashHash

	Void
	Bool
	Int8
	Uint8
	Int16
	Uint16
	Int32
	Uint32
	Int64
	Uint64
	Float16
	Float
	Double
	Const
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
	Typedef
	Extern
	Static
	Struct
	Enum
	SOA
	Attribute
	Declspec
	Template
	Typename
	If
	Cif
	Else
	Switch
	Case
	Default
	For
	Cfor
	While
	Cwhile
	Do
	Cdo
	Foreach
	ForeachTiled
	ForeachActive
	ForeachUnique
	In
	Break
	Continue
	Return
	Goto
	Launch
	Sync
	New
	Delete
	Print
	Assert
	Sizeof
	Alloca
	InvokeSYCL
	True
	False
	Null

	numKinds
)

var spellings = [numKinds]string{
	EOF: "end of file", Illegal: "illegal character", Ident: "identifier", Number: "number",
	String: "string", Char: "character", Intrinsic: "intrinsic", Pragma: "#pragma", Directive: "directive",

	Add: "+", Sub: "-", Mul: "*", Div: "/", Rem: "%",
	And: "&", Or: "|", Xor: "^", Shl: "<<", Shr: ">>",
	Assign: "=", AddAssign: "+=", SubAssign: "-=", MulAssign: "*=", DivAssign: "/=",
	RemAssign: "%=", AndAssign: "&=", OrAssign: "|=", XorAssign: "^=", ShlAssign: "<<=",
	ShrAssign: ">>=", LogAnd: "&&", LogOr: "||", Eq: "==", Ne: "!=",
	Lt: "<", Le: "<=", Gt: ">", Ge: ">=", Not: "!",
	Tilde: "~", Inc: "++", Dec: "--", LParen: "(", RParen: ")",
	LBracket: "[", RBracket: "]", LBrace: "{", RBrace: "}", Comma: ",",
	Semicolon: ";", Colon: ":", Question: "?", Dot: ".", Arrow: "->",
	Ellipsis: "...", Hash: "#", HashHash: "##",

	Void: "void", Bool: "bool", Int8: "int8", Uint8: "uint8",
	Int16: "int16", Uint16: "uint16", Int32: "int", Uint32: "uint",
	Int64: "int64", Uint64: "uint64", Float16: "float16", Float: "float",
	Double: "double", Const: "const", Uniform: "uniform", Varying: "varying",
	Signed: "signed", Unsigned: "unsigned", Task: "task", Unmasked: "unmasked",
	Export: "export", Inline: "inline", Noinline: "noinline", Vectorcall: "__vectorcall",
	Regcall: "__regcall", Typedef: "typedef", Extern: "extern", Static: "static",
	Struct: "struct", Enum: "enum", SOA: "soa", Attribute: "__attribute__",
	Declspec: "__declspec", Template: "template", Typename: "typename", If: "if",
	Cif: "cif", Else: "else", Switch: "switch", Case: "case",
	Default: "default", For: "for", Cfor: "cfor", While: "while",
	Cwhile: "cwhile", Do: "do", Cdo: "cdo", Foreach: "foreach",
	ForeachTiled: "foreach_tiled", ForeachActive: "foreach_active", ForeachUnique: "foreach_unique", In: "in",
	Break: "break", Continue: "continue", Return: "return", Goto: "goto",
	Launch: "launch", Sync: "sync", New: "new", Delete: "delete",
	Print: "print", Assert: "__assert", Sizeof: "sizeof", Alloca: "__alloca",
	InvokeSYCL: "invoke_sycl", True: "true", False: "false", Null: "NULL",
}

// String returns the spelling of an operator or keyword, and a description of any other kind.
func (k Kind) String() string { return spellings[k] }

// IsKeyword reports whether k is a reserved word.
func (k Kind) IsKeyword() bool { return k >= Void }

// IsBasicType reports whether k is one of the keywords from void to double.
func (k Kind) IsBasicType() bool { return Void <= k && k <= Double }

// IsQualifier reports whether k is one of the keywords from const to __regcall.
func (k Kind) IsQualifier() bool { return Const <= k && k <= Regcall }

// IsAssignment reports whether k is = or a compound assignment.
func (k Kind) IsAssignment() bool { return Assign <= k && k <= ShrAssign }

// IsOverloadable reports whether a function may be named operator k.
func (k Kind) IsOverloadable() bool { return Add <= k && k <= Dec }

// Operator returns the binary operator inside a compound assignment: Add for AddAssign.
func (k Kind) Operator() Kind { return k - AddAssign + Add }

var precedences = [numKinds]uint8{
	LogOr:  1,
	LogAnd: 2,
	Or:     3,
	Xor:    4,
	And:    5,
	Eq:     6, Ne: 6,
	Lt: 7, Le: 7, Gt: 7, Ge: 7,
	Shl: 8, Shr: 8,
	Add: 9, Sub: 9,
	Mul: 10, Div: 10, Rem: 10,
}

// Precedence returns how tightly the binary operator k binds, from 1 for ||
// upwards. It is 0 for every other kind, assignments and the comma among them.
func (k Kind) Precedence() int { return int(precedences[k]) }
