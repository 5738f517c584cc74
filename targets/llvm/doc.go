// Package llvm turns LLVM IR text into machine code, through the C API of a
// libLLVM (15 or later) that it finds and loads at run time, without cgo.
//
// Each compilation has its own LLVM context and target machine, and sets no
// global option, so any number may run at once. An error in LLVM, even one
// that LLVM holds to be fatal, comes back as a Go error.
//
// It imports only package targets.
package llvm
