// Package goispc compiles programs in ispc's SPMD language.
//
// [Compile] takes a [Source] and [Options], and returns object code, a C header
// and diagnostics for each target. It is the only driver of the compiler's
// stages: the goispc command and the tests go through it. Any number of
// compilations may run at once.
//
// Making machine code needs libLLVM 15 or later, which is loaded on first use,
// without cgo.
package goispc
