// Package goispc compiles programs in ispc's SPMD language, and runs them.
//
// [Compile] takes a [Source] and [Options], and returns object code, a C header
// and diagnostics for each target. It is the only driver of the compiler's
// stages: the goispc command and the tests go through it. Any number of
// compilations may run at once.
//
// [Load] also puts the code in this process or on its GPU, as a [Module], and [Bind]
// makes a typed Go function of one of its exports. [Generate] writes a Go package
// that holds the code, and needs neither this package nor LLVM.
//
// Making machine code needs libLLVM 15 or later, which is loaded on first use,
// without cgo.
package goispc
