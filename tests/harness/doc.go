// Package harness compiles programs through the public API and runs them, for the tests of any package.
//
// Backends gives the targets that this machine can run, NEON under qemu among them. Load makes a
// call.Module of a source. RunPrograms runs .ispc files that carry their own right values, and Fuzz runs
// the programs of package randprog.
package harness
