package interp

import (
	"math"
	"sync"
)

// in holds the widened sources of an operation, in one lane.
type in struct{ a, b, c, d uint64 }

// An operation is the meaning of an arithmetic mnemonic, scalar or vector.
type operation struct {
	dst     kind
	sources []kind
	value   func(in) uint64 // nil for a comparison
	flag    func(in) bool   // a lane's bit of a mask result, or the scalar condition; may be nil

	// implicit names a last source that the text leaves out: "dst", "vcc", "scc" or "exec".
	implicit string
}

// A table holds operations by canonical mnemonic.
type table map[string]*operation

// operations builds the table of all arithmetic on first use, so that compiling does not pay for it.
var operations = sync.OnceValue(func() table {
	t := table{}
	t.addIntegers()
	t.addBits()
	t.addCarries()
	t.addFloats()
	t.addDivision()
	t.addConversions()
	t.addComparisons()
	t.addScalars()
	return t
})

// def defines an operation.
func (t table) def(name string, dst kind, sources []kind, value func(in) uint64) *operation {
	t[name] = &operation{dst: dst, sources: sources, value: value}
	return t[name]
}

// same defines an operation of n sources that have the kind of its result.
func (t table) same(name string, k kind, n int, value func(in) uint64) *operation {
	return t.def(name, k, []kind{k, k, k}[:n], value)
}

// float is like same, for a function of floats.
func (t table) float(name string, k kind, n int, value func(a, b, c float64) float64) *operation {
	return t.same(name, k, n, func(x in) uint64 { return math.Float64bits(value(x.floats())) })
}

func (x in) floats() (a, b, c float64) {
	return math.Float64frombits(x.a), math.Float64frombits(x.b), math.Float64frombits(x.c)
}
