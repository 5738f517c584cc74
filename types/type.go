package types

// A Kind is the outermost form of a type.
type Kind uint8

// The kinds. Bool to Double are in order of rank: an operation on two of them is done in the later one.
const (
	Invalid Kind = iota // of an expression with an error; never in a checked program
	Void
	Bool
	Int8
	Uint8
	Int16
	Uint16
	Int32
	Uint32
	Float16
	Float
	Int64
	Uint64
	Double
	Enum // held as a Uint32
	Pointer
	Reference // held as a uniform pointer
	Array
	Vector // a short vector, as in float<3>
	Struct
	Function
)

// kinds holds, for each kind without parts, its name, its letter in symbols and its size in bytes.
var kinds = [Function + 1]struct {
	name, letter string
	size         int
}{
	Invalid:   {"invalid", "?", 1},
	Void:      {"void", "v", 1},
	Bool:      {"bool", "b", 1},
	Int8:      {"int8", "t", 1},
	Uint8:     {"uint8", "T", 1},
	Int16:     {"int16", "s", 2},
	Uint16:    {"uint16", "S", 2},
	Int32:     {"int32", "i", 4},
	Uint32:    {"uint32", "u", 4},
	Float16:   {"float16", "h", 2},
	Float:     {"float", "f", 4},
	Int64:     {"int64", "I", 8},
	Uint64:    {"uint64", "U", 8},
	Double:    {"double", "d", 8},
	Enum:      {size: 4},
	Pointer:   {size: 8},
	Reference: {size: 8},
}

// Bytes returns the size in memory of one lane of a bool, number, enum, plain pointer or reference.
func (k Kind) Bytes() int { return kinds[k].size }

// Bits is Bytes in bits.
func (k Kind) Bits() int { return 8 * k.Bytes() }

// IsFloat reports whether k is float16, float or double.
func (k Kind) IsFloat() bool { return k == Float16 || k == Float || k == Double }

// IsSigned reports whether k is a signed integer.
func (k Kind) IsSigned() bool { return k == Int8 || k == Int16 || k == Int32 || k == Int64 }

// IsUnsigned reports whether k is an unsigned integer or an enum.
func (k Kind) IsUnsigned() bool {
	return k == Uint8 || k == Uint16 || k == Uint32 || k == Uint64 || k == Enum
}

// IsInteger reports whether k is an integer or an enum. Bool is neither.
func (k Kind) IsInteger() bool { return k.IsSigned() || k.IsUnsigned() }

// IsArithmetic reports whether k is bool, an integer, an enum or a float.
func (k Kind) IsArithmetic() bool { return Bool <= k && k <= Enum }

// IsScalar reports whether k is arithmetic or a pointer.
func (k Kind) IsScalar() bool { return Bool <= k && k <= Pointer }

// A Variability says how many values a type holds. A positive one is the N of soa<N>.
type Variability int32

// The variabilities other than soa<N>.
const (
	Unbound Variability = 0  // left to the context; in a checked program, only in a StructDef
	Uniform Variability = -1 // one value for the gang
	Varying Variability = -2 // one value for each program instance
)

// A Type is a type with its qualifiers. An array or a short vector has the variability
// and constness of its elements. Void, references and functions are uniform.
type Type struct {
	Kind        Kind
	Variability Variability
	Const       bool
	// Frozen marks a slice that points into a member of an soa struct. Arithmetic on it
	// moves the address by whole soa elements and keeps the position.
	Frozen bool
	// Alignment is what the aligned attribute asks for, or 0.
	Alignment int

	Elem   *Type      // of a Pointer, Reference, Array or Vector
	Len    int        // of an Array (0 if it has no size) or a Vector
	Struct *StructDef // of a Struct
	Enum   *EnumDef   // of an Enum
	Sig    *Signature // of a Function
}

// A Signature is the part of a function's declaration that its callers depend on.
type Signature struct {
	Params []*Type // arrays are already pointers
	// Lengths holds the first dimension that each parameter was declared with, or 0. It is no part of the type.
	Lengths []int

	Result *Type
	Task   bool
	// Unmasked functions are declared so, take no mask, and start with all lanes on.
	Unmasked bool
	// ExternC functions take no mask either.
	ExternC bool
}

// Masked reports whether calls pass the mask after the arguments.
func (s *Signature) Masked() bool { return !s.Unmasked && !s.ExternC }

// Basic returns the type of a kind without parts.
func Basic(k Kind, v Variability) *Type {
	if k == Void {
		v = Uniform
	}
	return &Type{Kind: k, Variability: v}
}

// PointerTo returns the type of a pointer of variability v to elem.
func PointerTo(elem *Type, v Variability) *Type {
	return &Type{Kind: Pointer, Variability: v, Elem: elem}
}

// ReferenceTo returns the type of a reference to elem.
func ReferenceTo(elem *Type) *Type { return &Type{Kind: Reference, Variability: Uniform, Elem: elem} }

// ArrayOf returns the type of an array of n elems, or of one without a size if n is 0.
func ArrayOf(elem *Type, n int) *Type {
	return &Type{Kind: Array, Variability: elem.Variability, Const: elem.Const, Elem: elem, Len: n}
}

// VectorOf returns the type of a short vector of n elems.
func VectorOf(elem *Type, n int) *Type {
	return &Type{Kind: Vector, Variability: elem.Variability, Const: elem.Const, Elem: elem, Len: n}
}

// FunctionOf returns the type of a function with the given signature.
func FunctionOf(sig *Signature) *Type { return &Type{Kind: Function, Variability: Uniform, Sig: sig} }

// IsUniform reports whether t holds one value for the gang.
func (t *Type) IsUniform() bool { return t.Variability == Uniform }

// IsVarying reports whether t holds one value for each program instance.
func (t *Type) IsVarying() bool { return t.Variability == Varying }

// IsSOA reports whether t is an soa<N> type.
func (t *Type) IsSOA() bool { return t.Variability > 0 }

// SOAWidth returns the N of soa<N>, or 0.
func (t *Type) SOAWidth() int { return max(0, int(t.Variability)) }

// IsSlice reports whether t points to an soa<N> type. Such a pointer is a pair:
// the address of a block of N, and an int32 position in the block.
func (t *Type) IsSlice() bool { return t.Kind == Pointer && t.Elem.IsSOA() && t.Elem.Kind != Array }

// IsSequence reports whether t is an array or a short vector.
func (t *Type) IsSequence() bool { return t.Kind == Array || t.Kind == Vector }

// Scalar returns the element type of a short vector, and any other type unchanged.
func (t *Type) Scalar() *Type {
	if t.Kind == Vector {
		return t.Elem
	}
	return t
}

// WithVariability returns t with variability v. What a pointer points to stays as it is.
func (t *Type) WithVariability(v Variability) *Type {
	if t.Variability == v || t.Kind == Void || t.Kind == Reference || t.Kind == Function {
		return t
	}
	u := *t
	u.Variability = v
	if t.IsSequence() {
		u.Elem = t.Elem.WithVariability(v)
	}
	return &u
}

// WithConst returns t with or without const. What a pointer points to stays as it is.
func (t *Type) WithConst(on bool) *Type {
	if t.Const == on || t.Kind == Reference || t.Kind == Function {
		return t
	}
	u := *t
	u.Const = on
	if t.IsSequence() {
		u.Elem = t.Elem.WithConst(on)
	}
	return &u
}

// WithAlignment returns t aligned to n bytes.
func (t *Type) WithAlignment(n int) *Type {
	u := *t
	u.Alignment = n
	return &u
}

// Bind returns t with variability v if it has none yet. What a pointer points to is uniform by default.
func (t *Type) Bind(v Variability) *Type {
	if t.Elem == nil {
		if t.Variability == Unbound {
			return t.WithVariability(v)
		}
		return t
	}
	u := *t
	if t.Variability == Unbound {
		u.Variability = v
	}
	if t.Kind == Pointer {
		v = Uniform
	}
	u.Elem = t.Elem.Bind(v)
	if u == *t {
		return t
	}
	return &u
}

// Identical reports whether a and b are the same type.
func Identical(a, b *Type) bool { return identical(a, b, true) }

// IdenticalIgnoringConst reports whether a and b differ in nothing but const, at any depth.
func IdenticalIgnoringConst(a, b *Type) bool { return identical(a, b, false) }

func identical(a, b *Type, heedConst bool) bool {
	if a == b {
		return true
	}
	if a.Kind != b.Kind || a.Variability != b.Variability || heedConst && a.Const != b.Const ||
		a.Len != b.Len || a.Frozen != b.Frozen || a.Struct != b.Struct || a.Enum != b.Enum {
		return false
	}
	if a.Kind == Function {
		return identicalSignatures(a.Sig, b.Sig, heedConst)
	}
	return a.Elem == nil || identical(a.Elem, b.Elem, heedConst)
}

func identicalSignatures(a, b *Signature, heedConst bool) bool {
	if a.Task != b.Task || a.Unmasked != b.Unmasked || a.ExternC != b.ExternC || len(a.Params) != len(b.Params) {
		return false
	}
	for i, p := range a.Params {
		if !identical(p, b.Params[i], heedConst) {
			return false
		}
	}
	return identical(a.Result, b.Result, heedConst)
}
