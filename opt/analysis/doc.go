// Package analysis answers questions about the IR, and changes none of it.
//
// The answers hold for the function as it is: an analysis that remembers them is
// made anew by each pass. The package imports only the IR.
package analysis
