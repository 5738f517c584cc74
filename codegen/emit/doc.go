// Package emit turns the masked SIMD IR into the text of an LLVM module.
//
// Control flow, calls, globals and lanewise arithmetic are the same for every
// target. What a varying value is, and how lanes meet each other and memory, is
// the business of a gang: on CPUs it is an LLVM vector.
//
// The IR has no poison, so whatever could make some is frozen. Inactive lanes
// touch no memory. The code calls nothing but memcpy, memmove and memset: what
// LLVM would leave to a run-time library is spelled out here.
//
// It imports the IR, targets, opt, types and source positions.
package emit
