package kernels

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"

	"github.com/goispc/goispc/tests/call"
)

// A Case is one call of a kernel. Repeating the call does the same work again.
type Case struct {
	Args []call.Arg
	// Reference does the kernel's work in plain Go, on the memory of Args.
	Reference func()

	rand       *rand.Rand
	tolerances map[uintptr]tolerance // by the address of a slice; other slices match bit for bit
	unchecked  map[uintptr]bool      // the addresses of elements whose value hangs on rounding
}

// A tolerance accepts |got - want| <= absolute + relative * |want|.
type tolerance struct {
	kind               reflect.Kind
	absolute, relative float64
}

// Check runs the reference, puts the arguments back as they were, and calls run, which calls the kernel
// on Args. It returns an error unless both leave the same values in every argument.
func (c *Case) Check(run func() error) error {
	before := c.snapshot()
	c.Reference()
	want := c.snapshot()
	for i, a := range c.Args {
		copy(a.Bytes, before[i].Bytes)
	}
	if err := run(); err != nil {
		return err
	}
	for i, a := range c.Args {
		if err := c.compare(a, want[i]); err != nil {
			return fmt.Errorf("argument %d: %w", i, err)
		}
	}
	return nil
}

// CheckIn is Check for a kernel that is an entry of a module.
func (c *Case) CheckIn(m call.Module, entry string) error {
	return c.Check(func() error {
		_, err := m.Call(entry, c.Args...)
		return err
	})
}

func (c *Case) snapshot() (copies []call.Arg) {
	for _, a := range c.Args {
		a.Bytes = bytes.Clone(a.Bytes)
		copies = append(copies, a)
	}
	return copies
}

func (c *Case) compare(got, want call.Arg) error {
	switch t := c.tolerances[call.Address(got.Bytes)]; {
	case t.kind == reflect.Float32:
		return compareAs[float32](c, got, want, t)
	case t.kind == reflect.Float64:
		return compareAs[float64](c, got, want, t)
	case got.Kind == reflect.Int32:
		return compareAs[int32](c, got, want, t)
	default:
		return compareAs[uint8](c, got, want, t)
	}
}

func compareAs[T call.Number](c *Case, got, want call.Arg, t tolerance) error {
	wanted := call.Elements[T](want)
	for i, g := range call.Elements[T](got) {
		w, at := wanted[i], call.Address(got.Bytes[i*len(got.Bytes)/len(wanted):])
		near := math.Abs(float64(g)-float64(w)) <= t.absolute+t.relative*math.Abs(float64(w))
		if g != w && !near && !c.unchecked[at] {
			return fmt.Errorf("%T %d is %v, want %v", g, i, g, w)
		}
	}
	return nil
}

func (c *Case) set(reference func(), args ...call.Arg) { c.Reference, c.Args = reference, args }

// near relaxes the comparison of a slice.
func near[T float32 | float64](c *Case, s []T, absolute, relative float64) []T {
	a := call.Slice(s)
	c.tolerances[call.Address(a.Bytes)] = tolerance{a.Kind, absolute, relative}
	return s
}

func (c *Case) out(n int, absolute, relative float64) []float32 {
	return near(c, make([]float32, n), absolute, relative)
}

func uncheck[T call.Number](c *Case, s []T, i int) {
	c.unchecked[call.Address(call.Slice(s[i:]).Bytes)] = true
}

// random returns n values in [lo, hi).
func random[T call.Number](c *Case, n int, lo, hi float64) []T {
	s := make([]T, n)
	for i := range s {
		s[i] = T(lo + (hi-lo)*c.rand.Float64())
	}
	return s
}

func (c *Case) floats(n int, lo, hi float64) []float32 { return random[float32](c, n, lo, hi) }
func (c *Case) ints(n int, lo, hi float64) []int32     { return random[int32](c, n, lo, hi) }
func (c *Case) bytes(n int) []uint8                    { return random[uint8](c, n, 0, 256) }
func (c *Case) words(n int) []uint32                   { return random[uint32](c, n, 0, 1<<32) }

// text returns words of lower-case letters, with a few bytes that are not ASCII.
func (c *Case) text(n int) []uint8 {
	const letters = "abcdefghijklmnopqrstuvwxyzetaoinshrdlu\x80\xe9       \n\t"
	s := make([]uint8, n)
	for i := range s {
		s[i] = letters[c.rand.IntN(len(letters))]
	}
	return s
}

func slice[T comparable](s []T) call.Arg { return call.Slice(s) }
func float(x float32) call.Arg           { return call.Scalar(x) }
func count(n int) call.Arg               { return call.Scalar(int32(n)) }

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
func exp(x float32) float32  { return float32(math.Exp(float64(x))) }
