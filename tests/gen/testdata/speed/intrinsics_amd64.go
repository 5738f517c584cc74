package main

import "simd/archsimd"

// intrinsics returns dot and saxpy as one would write them by hand: four vectors at a time, then one, then a masked tail.
func intrinsics(isa string) (dot func(x, y []float32) float32, saxpy func(a float32, x, y []float32), ok bool) {
	if isa == "avx512" {
		return dot16, saxpy16, true
	}
	return dot8, saxpy8, isa == "avx2"
}

func total(v archsimd.Float32x8) float32 {
	q := v.GetLo().Add(v.GetHi())
	q = q.AddPairs(q)
	sum := q.AddPairs(q).GetElem(0)
	archsimd.ClearAVXUpperBits()
	return sum
}

func dot8(x, y []float32) float32 {
	var a, b, c, d archsimd.Float32x8
	y = y[:len(x)]
	i := 0
	for ; i+32 <= len(x); i += 32 {
		p, q := x[i:i+32:i+32], y[i:i+32:i+32]
		a = archsimd.LoadFloat32x8Slice(p[0:]).MulAdd(archsimd.LoadFloat32x8Slice(q[0:]), a)
		b = archsimd.LoadFloat32x8Slice(p[8:]).MulAdd(archsimd.LoadFloat32x8Slice(q[8:]), b)
		c = archsimd.LoadFloat32x8Slice(p[16:]).MulAdd(archsimd.LoadFloat32x8Slice(q[16:]), c)
		d = archsimd.LoadFloat32x8Slice(p[24:]).MulAdd(archsimd.LoadFloat32x8Slice(q[24:]), d)
	}
	for ; i+8 <= len(x); i += 8 {
		a = archsimd.LoadFloat32x8Slice(x[i:]).MulAdd(archsimd.LoadFloat32x8Slice(y[i:]), a)
	}
	if i < len(x) {
		b = archsimd.LoadFloat32x8SlicePart(x[i:]).MulAdd(archsimd.LoadFloat32x8SlicePart(y[i:]), b)
	}
	a = a.Add(b).Add(c.Add(d))
	return total(a)
}

func saxpy8(a float32, x, y []float32) {
	k := archsimd.BroadcastFloat32x8(a)
	y = y[:len(x)]
	i := 0
	for ; i+32 <= len(x); i += 32 {
		p, q := x[i:i+32:i+32], y[i:i+32:i+32]
		archsimd.LoadFloat32x8Slice(p[0:]).MulAdd(k, archsimd.LoadFloat32x8Slice(q[0:])).StoreSlice(q[0:])
		archsimd.LoadFloat32x8Slice(p[8:]).MulAdd(k, archsimd.LoadFloat32x8Slice(q[8:])).StoreSlice(q[8:])
		archsimd.LoadFloat32x8Slice(p[16:]).MulAdd(k, archsimd.LoadFloat32x8Slice(q[16:])).StoreSlice(q[16:])
		archsimd.LoadFloat32x8Slice(p[24:]).MulAdd(k, archsimd.LoadFloat32x8Slice(q[24:])).StoreSlice(q[24:])
	}
	for ; i+8 <= len(x); i += 8 {
		archsimd.LoadFloat32x8Slice(x[i:]).MulAdd(k, archsimd.LoadFloat32x8Slice(y[i:])).StoreSlice(y[i:])
	}
	if i < len(x) {
		archsimd.LoadFloat32x8SlicePart(x[i:]).MulAdd(k, archsimd.LoadFloat32x8SlicePart(y[i:])).StoreSlicePart(y[i:])
	}
	archsimd.ClearAVXUpperBits()
}

func dot16(x, y []float32) float32 {
	var a, b, c, d archsimd.Float32x16
	y = y[:len(x)]
	i := 0
	for ; i+64 <= len(x); i += 64 {
		p, q := x[i:i+64:i+64], y[i:i+64:i+64]
		a = archsimd.LoadFloat32x16Slice(p[0:]).MulAdd(archsimd.LoadFloat32x16Slice(q[0:]), a)
		b = archsimd.LoadFloat32x16Slice(p[16:]).MulAdd(archsimd.LoadFloat32x16Slice(q[16:]), b)
		c = archsimd.LoadFloat32x16Slice(p[32:]).MulAdd(archsimd.LoadFloat32x16Slice(q[32:]), c)
		d = archsimd.LoadFloat32x16Slice(p[48:]).MulAdd(archsimd.LoadFloat32x16Slice(q[48:]), d)
	}
	for ; i+16 <= len(x); i += 16 {
		a = archsimd.LoadFloat32x16Slice(x[i:]).MulAdd(archsimd.LoadFloat32x16Slice(y[i:]), a)
	}
	if i < len(x) {
		b = archsimd.LoadFloat32x16SlicePart(x[i:]).MulAdd(archsimd.LoadFloat32x16SlicePart(y[i:]), b)
	}
	a = a.Add(b).Add(c.Add(d))
	return total(a.GetLo().Add(a.GetHi()))
}

func saxpy16(a float32, x, y []float32) {
	k := archsimd.BroadcastFloat32x16(a)
	y = y[:len(x)]
	i := 0
	for ; i+64 <= len(x); i += 64 {
		p, q := x[i:i+64:i+64], y[i:i+64:i+64]
		archsimd.LoadFloat32x16Slice(p[0:]).MulAdd(k, archsimd.LoadFloat32x16Slice(q[0:])).StoreSlice(q[0:])
		archsimd.LoadFloat32x16Slice(p[16:]).MulAdd(k, archsimd.LoadFloat32x16Slice(q[16:])).StoreSlice(q[16:])
		archsimd.LoadFloat32x16Slice(p[32:]).MulAdd(k, archsimd.LoadFloat32x16Slice(q[32:])).StoreSlice(q[32:])
		archsimd.LoadFloat32x16Slice(p[48:]).MulAdd(k, archsimd.LoadFloat32x16Slice(q[48:])).StoreSlice(q[48:])
	}
	for ; i+16 <= len(x); i += 16 {
		archsimd.LoadFloat32x16Slice(x[i:]).MulAdd(k, archsimd.LoadFloat32x16Slice(y[i:])).StoreSlice(y[i:])
	}
	if i < len(x) {
		archsimd.LoadFloat32x16SlicePart(x[i:]).MulAdd(k, archsimd.LoadFloat32x16SlicePart(y[i:])).StoreSlicePart(y[i:])
	}
	archsimd.ClearAVXUpperBits()
}
