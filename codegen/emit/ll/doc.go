// Package ll builds LLVM IR with llir, in the terms that the emitter thinks in:
// pointers are opaque, an operation takes scalars and vectors alike, control flow
// joins carry values, and vectors split into registers and come together again.
//
// It knows nothing of gangs, masks or targets, and imports nothing of the compiler.
package ll
