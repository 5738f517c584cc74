// Package jit loads a linked image into this process and calls its functions.
//
//	program, err := jit.Load([]link.Object{{Name: "dot.o", Data: object}}, jit.Options{})
//	defer program.Close()
//	result, err := program.Call(ctx, "dot", jit.Slice(x), jit.Slice(y), jit.Int(len(x)))
//	sum := result.Float32()
//
// It adds to package rt what only a running compiler needs: executable memory, shared
// libraries, and on Linux a signal handler that turns a wild access, a stack overflow
// or an illegal instruction into a [*Fault]. No page is ever writable and executable.
//
// It imports link and rt, and needs no LLVM.
package jit
