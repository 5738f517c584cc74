//go:build !amd64

package main

func intrinsics(string) (dot func(x, y []float32) float32, saxpy func(a float32, x, y []float32), ok bool) {
	return nil, nil, false
}
