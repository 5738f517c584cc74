// Package dispatch joins the objects of one source, compiled for several x86
// instruction sets, behind the symbols that a single object would have.
//
// [Specialize] gives each target's functions a suffix, as in f_avx2, and
// [Dispatcher] makes the module that defines f and picks one at run time.
//
// It imports the typed AST, the IR and package targets.
package dispatch
