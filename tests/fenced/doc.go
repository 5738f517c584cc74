// Package fenced runs an object's functions on copies of their slices that touch inaccessible memory, so
// that a stray access is an error. It runs them in this process, or in another that is under an emulator.
//
// It imports the linker and nothing else of the compiler.
package fenced
