// Package gopkg turns the exports of compiled sources into a Go package that needs no cgo.
//
// For each source and target the driver calls [Describe] on the checked program, and then, on the
// optimized IR, [Embed] for machine code. [Files] writes the package:
//
//	NAME_ispc.go          the types
//	NAME_ispc_native.go   a function for each export, which calls the code in:
//	NAME_ispc_amd64.s     linked images, as data in Go's assembly
//	NAME_ispc_arm64.s
//	NAME_ispc_plain.go    the same functions for all other builds
//	goispc_*              copies of package support, and of package rt if it is needed
//
// Machine code is entered as void entry(Args *), and called in one of three ways. Short work runs
// on the goroutine's stack. So does long work, but in system-call state, where the garbage collector
// does not wait for it. Code that needs services, or a large or unknown stack, runs as a coroutine.
package gopkg
