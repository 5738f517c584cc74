package ir

import (
	"reflect"
	"slices"

	"github.com/goispc/goispc/frontend/source"
)

// A Module is one source file, lowered for one gang width.
type Module struct {
	Width   int
	Globals []*Global
	Funcs   []*Func
}

// A Symbol is a *Func or a *Global.
type Symbol interface {
	Aux
	SymbolName() string
}

// A Global is a variable or a constant in static storage.
type Global struct {
	Name     string
	Public   bool // other objects can name it
	External bool // another object defines it
	Constant bool
	Size     int64
	Align    int64
	Data     []byte // the first bytes; the rest are zero
	Numbers  []Run  // where Data holds numbers, which it does in little-endian order
	Pointers []Pointer
	Variable *Variable // nil for a string or a table that the compiler made
}

// A Run is the bytes from Start up to End, filled with numbers of Size bytes.
type Run struct{ Start, End, Size int64 }

// A Pointer is an address among a Global's bytes. A Global lists them by offset.
type Pointer struct {
	Offset int64
	To     Symbol
	Addend int64
}

// SymbolName returns the name in the object.
func (g *Global) SymbolName() string { return g.Name }

// BitsAt returns the bits of the e that g starts with at the offset.
func (g *Global) BitsAt(offset int64, e Elem) (bits int64) {
	for i := range min(e.Size(), int64(len(g.Data))-offset) {
		bits |= int64(g.Data[offset+i]) << (8 * i)
	}
	return bits
}

// A Func is a function. One that another object defines has no Body.
type Func struct {
	Name       string // in the object
	SourceName string
	Sig        *Signature
	Attrs      Attrs
	Slots      []*Value
	Body       *Region
	Pos        source.Pos
	Kernel     *Kernel // of an export on a GPU

	values    int
	constants map[constantKey]*Value
}

// Attrs are facts about a function.
type Attrs uint16

// The attributes.
const (
	Public     Attrs = 1 << iota // other objects can name it
	Export                       // the entry point that C calls for an exported function
	Task                         // called by the task system, on ispc's task ABI
	Inline                       // declared inline
	NoInline                     // declared noinline
	Library                      // from the standard library
	NoReturn                     // never returns
	Cold                         // seldom called: its size matters, and its speed does not
	Pure                         // has no effect and reads only its own frame and constants
	Weak                         // other objects may define it too, alike
	RegCall                      // has x86's __regcall convention
	VectorCall                   // has Windows's __vectorcall convention
)

// SymbolName returns the name in the object.
func (f *Func) SymbolName() string { return f.Name }

// Has reports whether f has any of the attributes.
func (f *Func) Has(attrs Attrs) bool { return f.Attrs&attrs != 0 }

// NumValues returns a bound on the IDs of f's values.
func (f *Func) NumValues() int { return f.values }

// Define gives f an empty body, with a parameter for each of its signature's.
func (f *Func) Define() *Region {
	f.Body = &Region{Func: f}
	for _, p := range f.Sig.Params {
		f.Body.AddParam(p.Type)
	}
	return f.Body
}

// Slot adds room to f's frame.
func (f *Func) Slot(size int64, info *Variable) *Value {
	v := f.newValue(Slot, Ptr.Uniform())
	v.Int, v.Aux, v.region = size, info, f.Body
	f.Slots = append(f.Slots, v)
	return v
}

func (f *Func) newValue(op Op, t Type) *Value {
	f.values++
	return &Value{ID: f.values - 1, Op: op, Type: t}
}

// A Signature says how a function is called. Masks travel in the target's own form.
// Several results travel as one LLVM struct.
type Signature struct {
	Params  []Passed
	Results []Passed
	// Masked says that the last parameter is the execution mask.
	Masked bool
	// Variadic says that a call may pass more arguments, as to printf.
	Variadic bool
	// Returned is the struct that a C function returns by value, if any. In the IR
	// such a function has no results, and its first parameter points to room for it.
	Returned *Record
}

// A Passed is one parameter or result.
type Passed struct {
	Type Type
	// Signed says how C widens an integer of fewer than 32 bits.
	Signed bool
	// Record is the struct that a C function takes by value, if any. In the IR
	// the parameter points to a copy of it.
	Record *Record
	// Bytes says that a varying bool travels as a byte in each lane, as those in aggregates do.
	Bytes bool
	// Vector is the length of the vector in which an element of a uniform short vector
	// travels, or 0; Lane is its place there. Its neighbours in the list share the vector.
	Vector, Lane int
}

// A Record is the layout of a struct, as far as C's calling conventions look at it.
type Record struct {
	Size, Align int64
	Fields      []Field // every scalar in it; none if it is too large for any registers
}

// A Field is a scalar within a Record.
type Field struct {
	Offset int64
	Elem   Elem
}

// Passing describes parameters or results of the given types.
func Passing(types ...Type) []Passed {
	list := make([]Passed, len(types))
	for i, t := range types {
		list[i].Type = t
	}
	return list
}

// Equal reports whether calls under s and t pass the same things in the same ways.
func (s *Signature) Equal(t *Signature) bool {
	same := func(p, q Passed) bool {
		records := reflect.DeepEqual(p.Record, q.Record)
		p.Record, q.Record = nil, nil
		return records && p == q
	}
	return s.Variadic == t.Variadic && reflect.DeepEqual(s.Returned, t.Returned) &&
		slices.EqualFunc(s.Params, t.Params, same) && slices.Equal(s.Results, t.Results)
}

// ResultTypes returns the types of the results.
func (s *Signature) ResultTypes() []Type {
	types := make([]Type, len(s.Results))
	for i, r := range s.Results {
		types[i] = r.Type
	}
	return types
}
