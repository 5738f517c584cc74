// Package targets describes the machines that goispc compiles for.
//
// A [Target] joins an instruction set ([ISA]), a gang shape and an operating
// system. Every fact about one comes from the tables of this package, so that
// the stages ask questions such as "has it gathers?" and never compare names.
//
// Every stage may import it; it imports nothing of the compiler.
package targets
