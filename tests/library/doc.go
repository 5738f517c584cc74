// Package library tests the standard library through the compiler: the accuracy of its
// maths, the programs in testdata, and a benchmark of every function.
//
// It holds only tests.
package library
