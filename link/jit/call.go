package jit

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"unsafe"

	"github.com/goispc/goispc/link/rt"
)

// An Arg is a scalar or pointer argument.
type Arg struct {
	bits    uint64
	float   bool
	pointer unsafe.Pointer
}

// Integer is the types that Int accepts.
type Integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
}

// Int passes an integer of any width, a bool as 0 or 1, or an address outside Go's heap.
func Int[T Integer](v T) Arg { return Arg{bits: uint64(v)} }

// FloatBits passes a floating-point number of any width, given by its bits.
func FloatBits(bits uint64) Arg { return Arg{bits: bits, float: true} }

// Float32 passes a float.
func Float32(v float32) Arg { return FloatBits(uint64(math.Float32bits(v))) }

// Float64 passes a double.
func Float64(v float64) Arg { return FloatBits(math.Float64bits(v)) }

// Pointer passes p.
func Pointer[T any](p *T) Arg { return Arg{pointer: unsafe.Pointer(p)} }

// Slice passes the address of the first element of s.
func Slice[T any](s []T) Arg { return Pointer(unsafe.SliceData(s)) }

// A Result is the registers in which a function returns a scalar. The bits beyond
// the width of its type are undefined.
type Result struct{ Int, Float uint64 }

// Int32 returns an int result.
func (r Result) Int32() int32 { return int32(r.Int) }

// Float32 returns a float result.
func (r Result) Float32() float32 { return math.Float32frombits(uint32(r.Float)) }

// Float64 returns a double result.
func (r Result) Float64() float64 { return math.Float64frombits(r.Float) }

// Call calls a global function. Nothing checks the arguments against its signature.
// If the code fails, the error is a [*Fault].
func (p *Program) Call(ctx context.Context, name string, args ...Arg) (Result, error) {
	address, err := p.Lookup(name)
	if err != nil {
		return Result{}, err
	}
	return p.callAddress(ctx, address, args)
}

func (p *Program) callAddress(ctx context.Context, address uintptr, args []Arg) (Result, error) {
	if len(args) > rt.MaxStackWords {
		return Result{}, fmt.Errorf("%d arguments, above the limit of %d", len(args), rt.MaxStackWords)
	}
	f, err := rt.NewFrame()
	if err != nil {
		return Result{}, err
	}
	defer f.Release()
	for _, a := range args {
		if a.float {
			f.Float(a.bits)
		} else {
			f.Int(a.bits | uint64(addressOnHeap(a.pointer)))
		}
	}
	err = p.Run(ctx, address, f)
	runtime.KeepAlive(args)
	return Result{*f.Word(rt.FirstInt), *f.Word(rt.FirstFloat)}, err
}

// addressOnHeap returns p's address, and makes the compiler keep what p points to off
// the goroutine's stack, which may move during a call.
func addressOnHeap(p unsafe.Pointer) uintptr {
	if escape.never {
		escape.sink = p
	}
	return uintptr(p)
}

// escape is never written.
var escape struct {
	never bool
	sink  unsafe.Pointer
}
