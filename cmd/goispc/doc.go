// Goispc compiles programs in ispc's SPMD language. It takes ispc's flags:
//
//	goispc --target=avx2 kernel.ispc -o kernel.o -h kernel.h
//
// "goispc --help" lists them, and the subcommands.
//
// The command reads flags and writes files; all else is in package goispc.
package main
