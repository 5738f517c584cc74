// Package plaingo emits the IR as Go, for the processors and systems that get no machine code.
//
// Each lane of a value is a variable of its own, and each region a Go block. A pointer is an
// int64, and so is hidden from the garbage collector: inactive lanes hold addresses that
// Go would not allow. What it points to is on the heap, where nothing moves, and is kept alive by its owner.
//
// The module must be closed and optimized, so that it has no indirect call and no foreach. The code
// calls the functions of package gopkg/support, under a prefix.
//
// It imports the IR alone.
package plaingo
