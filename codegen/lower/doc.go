// Package lower translates a checked program (package ast) into the masked SIMD
// IR (package ir).
//
// The translation is literal, and leaves cleverness to the passes. Every variable
// is a slot, as is each set of lanes that has taken a break, continue or return.
// The execution mask is an SSA value, and is never empty where code runs: so a
// uniform effect needs no test of its own, and code that no lane reaches has none.
//
// It imports the AST, the IR and the tables that all stages share.
package lower
