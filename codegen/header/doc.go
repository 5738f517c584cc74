// Package header writes the C and C++ header of a checked program: its
// exported functions, and the types that they reach.
//
// Names and include guards are ispc's, so code written for ispc's headers
// compiles with these, and the two kinds can be included together.
//
// It imports only the typed AST and package types.
package header
