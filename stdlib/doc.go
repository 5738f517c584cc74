// Package stdlib is the standard library, written in the language itself.
//
// The files *.ispc declare it, in any order, with the macros of internal/*.isph.
// Programs may include the headers in include. A compilation reads none of the
// former: "go generate" expands them into the index, from which a Library parses
// the signatures of the names that a program uses, and the bodies that it calls.
//
// The package imports source, token and syntax.
package stdlib

//go:generate go run ./internal/generate
