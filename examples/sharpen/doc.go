// Package sharpen filters images. It shows generated code within a package that has code of its own.
package sharpen

//go:generate go run ../../cmd/goispc gen sharpen.ispc
