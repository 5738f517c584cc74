// Package source holds the text of a compilation, positions in it, and the
// diagnostics that point at those positions.
//
// Every stage may import it; it imports nothing of the compiler.
package source
