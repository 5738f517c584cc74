// Package render draws spheres. It shows a generated package whose tasks run on goroutines.
package render

//go:generate go run ../../cmd/goispc gen render.ispc
