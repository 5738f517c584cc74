// Package call describes a call of a compiled kernel as plain data, so that one test can run on a CPU,
// in an emulator or in an interpreter.
//
// It imports nothing of the compiler.
package call
