// Package interp executes the machine code of AMDGPU code objects, one wave at a time.
//
// LLVM's disassembler does the decoding: the interpreter parses its text, and a table of aliases folds
// the spellings of five chips into one set of operations, whose meaning follows AMD's ISA manuals.
//
// It is strict. An unknown instruction, operand or modifier is an error, and so is an access that
// leaves its buffer by a single byte. Registers and scratch memory start poisoned. Compilers copy and
// spill such values freely, so it is their use that is an error: every wave runs as two twins in
// lockstep, whose poison differs in every bit, and the twins must agree on each branch, address and
// stored value.
//
// It does not model time: wait counts, hazards, caches and races between waves go unchecked, and the
// hardware's approximations (rcp, rsq, sqrt, exp, log) are correctly rounded here.
package interp
