package ir

// An Op says what a Value computes. Unless its comment says otherwise, an
// operation works lane by lane on arguments of the result's type.
type Op uint8

// The operations. A final m is a mask with the lanes of the value concerned; for
// a uniform value it is the constant true.
const (
	Invalid Op = iota

	// Values that no region lists.
	Const  // Int in every lane, or Aux, a Lanes
	Undef  // any value
	Addr   // the address of Aux, a Symbol
	Slot   // the address of Int bytes of the frame, described by Aux, a *Variable; listed in Func.Slots
	Param  // parameter number Int of its region
	Result // result number Int of Aux, a *Value
	Copy   // x; what ReplaceWith leaves behind until Tidy

	// Arithmetic, on integers and floats alike. Integers wrap.
	Add
	Sub
	Mul
	Neg
	Abs
	Min // x < y ? x : y, which decides NaNs and zeros
	Max // x > y ? x : y

	// Integer arithmetic.
	UMin
	UMax
	Div // x, y, m: no lane outside m can trap
	UDiv
	Rem
	URem
	AddSat
	UAddSat
	SubSat
	USubSat
	Shl
	Shr // arithmetic
	UShr
	PopCount
	Clz // the width, for 0
	Ctz

	// Logic, on integers and bools.
	And
	Or
	Xor
	Not

	// Float arithmetic.
	FDiv
	FMA // x*y + z, rounded once if the target can
	Sqrt
	Floor
	Ceil
	Trunc
	RoundEven
	RcpEstimate   // 1/x for f32, to the precision that the target states
	RsqrtEstimate // 1/sqrt(x), likewise

	// Comparisons give bools. A NaN makes each false but Ne. Pointers are unsigned.
	Eq
	Ne
	Lt
	Le
	ULt
	ULe

	// Conversions keep the lanes.
	Narrow // to a shorter integer
	SExt   // from a shorter integer or a bool
	ZExt
	FloatToInt // towards zero
	FloatToUInt
	IntToFloat
	UIntToFloat
	FloatCast
	Bitcast // to any type of the same size, whatever its lanes; never a bool

	Select // c, x, y: c ? x : y; c is uniform or has the result's lanes
	Splat  // x: a uniform value in every lane
	Index  // p, i: p + Int*i, for a signed i of any width; either may be uniform while the other varies

	// Operations that look across lanes.
	Any     // m
	All     // m
	Bits    // m: an i64 whose bit k is lane k
	Extract // x, k: lane k of x, for an i32 k modulo the lanes
	Insert  // x, k, y: x with the uniform y in lane k
	Permute // x, k: in each lane, lane k of x, modulo x's lanes; the result has k's lanes
	Shuffle // x, y: the lanes that Aux, a Lanes, picks from x and then y, which have one type; AnyLane picks any value
	ReduceAdd
	ReduceMin
	ReduceMax
	ReduceUMin
	ReduceUMax
	ReduceAnd
	ReduceOr
	PartialSum // x: integers like x's in fewer lanes, with the same total; the lanes of both are powers of two
	ScanAdd    // x: in each lane, the combination of all the lanes below it
	ScanAnd
	ScanOr

	// Memory. An access needs only its element's alignment, or has Int if that is not 0.
	Alloca      // n: that many more bytes of the frame, until the function returns
	Load        // p, m: consecutive elements at a uniform p
	Store       // p, x, m
	Gather      // p, m: an element for each lane of a varying p
	Scatter     // p, x, m: of lanes that collide, the highest stands
	PackedLoad  // p, m: consecutive elements into the lanes of m
	PackedStore // p, x, m: the lanes of m to consecutive elements, and no others
	StreamLoad  // p, m: a Load that bypasses the cache
	StreamStore // p, x, m
	Move        // to, from, n: n bytes, which may overlap
	Fill        // to, x, n: n bytes of the i8 x
	AtomicAdd   // p, x: on uniform values, floats too; gives the old value
	AtomicMin
	AtomicMax
	AtomicUMin
	AtomicUMax
	AtomicAnd
	AtomicOr
	AtomicXor
	AtomicSwap
	AtomicCompareSwap // p, expected, x
	Fence
	Prefetch // p, write, locality: the last two are i32 constants, 0 to 1 and 0 (none) to 3 (the nearest cache)

	Clock          // the i64 cycle counter
	Random         // p, n: n (a constant 2, 4 or 8) bytes from the hardware's generator to p; gives whether it had any
	FlushDenormals // from now on, in this thread
	Assume         // c: a uniform bool that is true
	Opaque         // x, which no optimizer may see through or move
	IsConstant     // x: whether x is a constant; the passes decide it before emission

	// Calls give their values as Results.
	Call         // args...: Aux is the *Func
	CallIndirect // f, args...: Aux is the *Signature
	Intrinsic    // args...: Aux is the Name of an LLVM intrinsic

	// Operations that hold regions give their values as Results.
	If    // c: the first region if the uniform c is true, else the second
	When  // m, defaults...: the region if any lane of m is on, else the defaults
	Block // the region, which a Break may leave
	Loop  // inits...: the region, at least once, until its Repeat or a Break ends it; Aux may be an Unroll
	// Foreach takes lo, hi, inits... and runs its region for each gang of the i32s
	// from lo up to hi. The parameters are the indices, the mask of those in range,
	// and the carried values, which it yields. Nothing breaks out of it. Aux may be an Unroll.
	Foreach

	// Terminators end each region.
	Yield       // values...: the owner's results, or the next values of a Foreach
	Repeat      // c, next..., done...: ends a Loop's region; goes round again if c, or any lane of it, is true
	Break       // values...: leaves Aux, an enclosing Block or Loop, with these results
	Return      // values...
	Unreachable // control never gets here

	opCount
)

// A Trait is a fact about an operation that passes ask for.
type Trait uint16

// The traits.
const (
	Lanewise    Trait = 1 << iota // each lane of the result depends on that lane of the arguments alone
	CrossLane                     // depends on how many lanes there are, or on their order
	Commutative                   // the first two arguments may swap
	Masked                        // the last argument is a mask
	Traps                         // may fault, so it must not run unless the program asks
	Reads                         // reads memory
	Writes                        // writes memory, or has another effect
	Holder                        // holds regions, whose contents say the rest
	Terminator
	Leaf // listed in no region
)

const (
	variadic   = -1
	symmetric  = Lanewise | Commutative
	division   = Lanewise | Masked | Traps
	loading    = Masked | Traps | Reads
	storing    = Masked | Traps | Writes
	everything = Traps | Reads | Writes
)

// An opInfo is a row of the table of operations. The names are those of the text
// form, and of the library's builtins after "__builtin_".
type opInfo struct {
	name     string
	args     int
	traits   Trait
	unsigned Op // the same operation on unsigned integers, if it differs
	combines Op // what a reduction, scan or atomic applies
}

var ops = [opCount]opInfo{
	Const:  {name: "const", traits: Leaf},
	Undef:  {name: "undef", traits: Leaf},
	Addr:   {name: "addr", traits: Leaf},
	Slot:   {name: "slot", traits: Leaf},
	Param:  {name: "param", traits: Leaf},
	Result: {name: "result", traits: Leaf},
	Copy:   {name: "copy", args: 1, traits: Leaf},

	Add: {name: "add", args: 2, traits: symmetric},
	Sub: {name: "sub", args: 2, traits: Lanewise},
	Mul: {name: "mul", args: 2, traits: symmetric},
	Neg: {name: "neg", args: 1, traits: Lanewise},
	Abs: {name: "abs", args: 1, traits: Lanewise},
	Min: {name: "min", args: 2, traits: Lanewise, unsigned: UMin},
	Max: {name: "max", args: 2, traits: Lanewise, unsigned: UMax},

	UMin:     {name: "umin", args: 2, traits: symmetric},
	UMax:     {name: "umax", args: 2, traits: symmetric},
	Div:      {name: "div", args: 3, traits: division, unsigned: UDiv},
	UDiv:     {name: "udiv", args: 3, traits: division},
	Rem:      {name: "rem", args: 3, traits: division, unsigned: URem},
	URem:     {name: "urem", args: 3, traits: division},
	AddSat:   {name: "add_sat", args: 2, traits: symmetric, unsigned: UAddSat},
	UAddSat:  {name: "uadd_sat", args: 2, traits: symmetric},
	SubSat:   {name: "sub_sat", args: 2, traits: Lanewise, unsigned: USubSat},
	USubSat:  {name: "usub_sat", args: 2, traits: Lanewise},
	Shl:      {name: "shl", args: 2, traits: Lanewise},
	Shr:      {name: "shr", args: 2, traits: Lanewise, unsigned: UShr},
	UShr:     {name: "ushr", args: 2, traits: Lanewise},
	PopCount: {name: "popcount", args: 1, traits: Lanewise},
	Clz:      {name: "clz", args: 1, traits: Lanewise},
	Ctz:      {name: "ctz", args: 1, traits: Lanewise},

	And: {name: "and", args: 2, traits: symmetric},
	Or:  {name: "or", args: 2, traits: symmetric},
	Xor: {name: "xor", args: 2, traits: symmetric},
	Not: {name: "not", args: 1, traits: Lanewise},

	FDiv:          {name: "fdiv", args: 2, traits: Lanewise},
	FMA:           {name: "fma", args: 3, traits: symmetric},
	Sqrt:          {name: "sqrt", args: 1, traits: Lanewise},
	Floor:         {name: "floor", args: 1, traits: Lanewise},
	Ceil:          {name: "ceil", args: 1, traits: Lanewise},
	Trunc:         {name: "trunc", args: 1, traits: Lanewise},
	RoundEven:     {name: "roundeven", args: 1, traits: Lanewise},
	RcpEstimate:   {name: "rcp_estimate", args: 1, traits: Lanewise},
	RsqrtEstimate: {name: "rsqrt_estimate", args: 1, traits: Lanewise},

	Eq:  {name: "eq", args: 2, traits: symmetric},
	Ne:  {name: "ne", args: 2, traits: symmetric},
	Lt:  {name: "lt", args: 2, traits: Lanewise, unsigned: ULt},
	Le:  {name: "le", args: 2, traits: Lanewise, unsigned: ULe},
	ULt: {name: "ult", args: 2, traits: Lanewise},
	ULe: {name: "ule", args: 2, traits: Lanewise},

	Narrow:      {name: "narrow", args: 1, traits: Lanewise},
	SExt:        {name: "sext", args: 1, traits: Lanewise, unsigned: ZExt},
	ZExt:        {name: "zext", args: 1, traits: Lanewise},
	FloatToInt:  {name: "float_to_int", args: 1, traits: Lanewise, unsigned: FloatToUInt},
	FloatToUInt: {name: "float_to_uint", args: 1, traits: Lanewise},
	IntToFloat:  {name: "int_to_float", args: 1, traits: Lanewise, unsigned: UIntToFloat},
	UIntToFloat: {name: "uint_to_float", args: 1, traits: Lanewise},
	FloatCast:   {name: "float_cast", args: 1, traits: Lanewise},
	Bitcast:     {name: "bitcast", args: 1, traits: Lanewise},

	Select: {name: "select", args: 3, traits: Lanewise},
	Splat:  {name: "splat", args: 1, traits: Lanewise},
	Index:  {name: "index", args: 2, traits: Lanewise},

	Any:        {name: "any", args: 1, traits: CrossLane},
	All:        {name: "all", args: 1, traits: CrossLane},
	Bits:       {name: "bits", args: 1, traits: CrossLane},
	Extract:    {name: "extract", args: 2, traits: CrossLane},
	Insert:     {name: "insert", args: 3, traits: CrossLane},
	Permute:    {name: "permute", args: 2, traits: CrossLane},
	Shuffle:    {name: "shuffle", args: 2, traits: CrossLane},
	ReduceAdd:  {name: "reduce_add", args: 1, traits: CrossLane, combines: Add},
	ReduceMin:  {name: "reduce_min", args: 1, traits: CrossLane, combines: Min, unsigned: ReduceUMin},
	ReduceMax:  {name: "reduce_max", args: 1, traits: CrossLane, combines: Max, unsigned: ReduceUMax},
	ReduceUMin: {name: "reduce_umin", args: 1, traits: CrossLane, combines: UMin},
	ReduceUMax: {name: "reduce_umax", args: 1, traits: CrossLane, combines: UMax},
	ReduceAnd:  {name: "reduce_and", args: 1, traits: CrossLane, combines: And},
	ReduceOr:   {name: "reduce_or", args: 1, traits: CrossLane, combines: Or},
	PartialSum: {name: "partial_sum", args: 1, traits: CrossLane},
	ScanAdd:    {name: "scan_add", args: 1, traits: CrossLane, combines: Add},
	ScanAnd:    {name: "scan_and", args: 1, traits: CrossLane, combines: And},
	ScanOr:     {name: "scan_or", args: 1, traits: CrossLane, combines: Or},

	Alloca:            {name: "alloca", args: 1, traits: Writes},
	Load:              {name: "load", args: 2, traits: loading},
	Store:             {name: "store", args: 3, traits: storing},
	Gather:            {name: "gather", args: 2, traits: loading | Lanewise},
	Scatter:           {name: "scatter", args: 3, traits: storing | Lanewise},
	PackedLoad:        {name: "packed_load", args: 2, traits: loading | CrossLane},
	PackedStore:       {name: "packed_store", args: 3, traits: storing | CrossLane},
	StreamLoad:        {name: "stream_load", args: 2, traits: loading},
	StreamStore:       {name: "stream_store", args: 3, traits: storing},
	Move:              {name: "move", args: 3, traits: everything},
	Fill:              {name: "fill", args: 3, traits: Traps | Writes},
	AtomicAdd:         {name: "atomic_add", args: 2, traits: everything, combines: Add},
	AtomicMin:         {name: "atomic_min", args: 2, traits: everything, combines: Min, unsigned: AtomicUMin},
	AtomicMax:         {name: "atomic_max", args: 2, traits: everything, combines: Max, unsigned: AtomicUMax},
	AtomicUMin:        {name: "atomic_umin", args: 2, traits: everything, combines: UMin},
	AtomicUMax:        {name: "atomic_umax", args: 2, traits: everything, combines: UMax},
	AtomicAnd:         {name: "atomic_and", args: 2, traits: everything, combines: And},
	AtomicOr:          {name: "atomic_or", args: 2, traits: everything, combines: Or},
	AtomicXor:         {name: "atomic_xor", args: 2, traits: everything, combines: Xor},
	AtomicSwap:        {name: "atomic_swap", args: 2, traits: everything},
	AtomicCompareSwap: {name: "atomic_compare_swap", args: 3, traits: everything},
	Fence:             {name: "fence", traits: Reads | Writes},
	Prefetch:          {name: "prefetch", args: 3, traits: Writes},

	Clock:          {name: "clock", traits: Writes},
	Random:         {name: "random", args: 2, traits: Traps | Writes},
	FlushDenormals: {name: "flush_denormals", traits: Reads | Writes},
	Assume:         {name: "assume", args: 1, traits: Writes},
	Opaque:         {name: "opaque", args: 1, traits: Writes},
	IsConstant:     {name: "is_constant", args: 1},

	Call:         {name: "call", args: variadic, traits: everything | CrossLane},
	CallIndirect: {name: "call_indirect", args: variadic, traits: everything | CrossLane},
	Intrinsic:    {name: "intrinsic", args: variadic, traits: everything | CrossLane},

	If:      {name: "if", args: 1, traits: Holder},
	When:    {name: "when", args: variadic, traits: Holder},
	Block:   {name: "block", traits: Holder},
	Loop:    {name: "loop", args: variadic, traits: Holder},
	Foreach: {name: "foreach", args: variadic, traits: Holder},

	Yield:       {name: "yield", args: variadic, traits: Terminator},
	Repeat:      {name: "repeat", args: variadic, traits: Terminator},
	Break:       {name: "break", args: variadic, traits: Terminator},
	Return:      {name: "return", args: variadic, traits: Terminator},
	Unreachable: {name: "unreachable", traits: Terminator},
}

func (op Op) String() string { return ops[op].name }

// Has reports whether op has any of the traits.
func (op Op) Has(traits Trait) bool { return ops[op].traits&traits != 0 }

// Traits returns all the traits of op.
func (op Op) Traits() Trait { return ops[op].traits }

// Unsigned returns the operation that does op's job on unsigned integers.
func (op Op) Unsigned() Op {
	if u := ops[op].unsigned; u != Invalid {
		return u
	}
	return op
}

// Combines returns the operation that a reduction, scan or atomic applies, or Invalid.
func (op Op) Combines() Op { return ops[op].combines }

// IsCompare reports whether op is one of Eq to ULe.
func (op Op) IsCompare() bool { return Eq <= op && op <= ULe }

// IsConversion reports whether op is one of Narrow to Bitcast.
func (op Op) IsConversion() bool { return Narrow <= op && op <= Bitcast }

// IsDivision reports whether op is an integer division or remainder.
func (op Op) IsDivision() bool { return Div <= op && op <= URem }

// IsReduction reports whether op is one of ReduceAdd to ReduceOr.
func (op Op) IsReduction() bool { return ReduceAdd <= op && op <= ReduceOr }

// OpNamed returns the operation with the given name, or Invalid.
func OpNamed(name string) Op {
	for op := range ops {
		if ops[op].name == name {
			return Op(op)
		}
	}
	return Invalid
}
