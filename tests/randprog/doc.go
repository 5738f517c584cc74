// Package randprog tests a compiler with random programs whose right results are known.
//
// Generate builds a program from a seed, in one of several profiles: deep divergent control flow,
// cross-lane operations, or small kernels of the shapes that loop passes look for. It tracks the range of
// every value so that nothing overflows, rounds or divides by zero.
//
// An evaluator runs the program gang by gang, under a mask, straight from its tree. It has the last word
// on what is well defined, and it sizes each buffer to end at the last element that the program touches.
// Program.Check compares a compiled module with it, and Program.Shrink cuts a failing program down.
//
// The package imports nothing of the compiler: it makes source text and calls a call.Module.
package randprog
