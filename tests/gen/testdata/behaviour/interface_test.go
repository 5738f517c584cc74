package behaviour

import (
	"math"
	"os"
	"reflect"
	"testing"
)

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// A package may have names that its generated files import.
var bits, sort, time, context, strconv int

func TestNameFromC(t *testing.T) { equal(t, []int32{Memset(0), Memset(2)}, []int32{1, 0}) }

func TestISA(t *testing.T) { equal(t, KernelISA(), os.Getenv("WANT_ISA")) }

func TestSlices(t *testing.T) {
	a := []float32{1, 2, 3}
	ScaleRows(a, 2, 10)
	equal(t, a, []float32{10, 20, 3})
	ScaleRows(nil, 0, 1)
	ScaleRows(a[3:], -5, 1)
	AddTo(nil, []int32{})
	x := []int32{1, 2, 3}
	AddTo(x, x)
	AddTo(x[1:], x[:2])
	equal(t, x, []int32{6, 10, 6})
}

func TestLengths(t *testing.T) {
	equal(t, CountBytes(make([]byte, 127)), 127)
	equal(t, failure(func() { CountBytes(make([]byte, 128)) }), "CountBytes: len(x) does not fit in int8")
	equal(t, failure(func() { AddTo(make([]int32, 2), make([]int32, 3)) }), "AddTo: len(x) != len(y)")
}

func TestTypes(t *testing.T) {
	o := Outer{Parts: [2]Inner{{Tag: 1, Weight: 1.5}, {Tag: -2, Weight: 2}}, Colour: [3]float32{7, 8, 9}, Last: -3}
	want := Outer{On: true, Parts: [2]Inner{{Tag: 1, Weight: 13.5}, {Tag: -2, Weight: -6}}, Colour: [3]float32{7, 8, -2}, Mode: ModeScale, Last: -4}
	equal(t, Advance(-3, &o, ModeScale, 3) == want, true)
	equal(t, Weigh([]Outer{o, want, o}, 3), 12)
	rays := []Ray{{}, {Id: 1, Direction: [4]float32{1, 2, 3}}}
	Reverse(rays, 2)
	equal(t, rays[1].Direction[:3], []float32{-1, -2, -3})

	const half3 = 0x4200
	var found int32
	equal(t, Corner(&[2][3]int32{1: {2: 40}}, &found, 200, half3), true)
	equal(t, found, 243)
	equal(t, failure(func() { Corner(nil, &found, 0, 0) }), "interface.ispc:38:13: index out of range: m[1] with length 0")
	equal(t, Many(-1, 255, -2, 65535, -3, math.MaxUint32, -4, 1<<63, 5, 6, true), 1<<63+255+65535+math.MaxUint32+2)
}

func TestNoAllocation(t *testing.T) {
	if KernelISA() == "go" {
		t.Skip("plain Go moves slices to the heap")
	}
	equal(t, testing.AllocsPerRun(10, func() {
		var a [16]float32
		var b [16]int32
		ScaleRows(a[:], 16, 2)
		Passed(b[:], nil, true, 16) // which has a check in a function that is not inlined
	}), 0)
}
