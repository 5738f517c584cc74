// Package kernels holds the benchmark kernels, each with its inputs and with a plain Go loop that gives its
// right results.
//
// Core has everyday data-parallel kernels, Styles has kernels written in other manners (pointers, helpers,
// structs by value, loops over programIndex), and Constructs has one for each of the language's own
// constructs. To add one, write NAME.ispc in the group's directory, exporting NAME, and a row in its table.
//
// The package imports nothing of the compiler.
package kernels
