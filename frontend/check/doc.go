// Package check turns a syntax tree into the typed AST of one target, or says why it cannot.
//
// It reads the file once, in order, as C does. The standard library is declared name by name as
// the program mentions it. The bodies of library functions and of template instances wait in a
// queue until they are used, and are checked after the file.
//
// An error abandons the expression, declarator or statement that it is in (see checker.try), and
// whatever depends on a failed declaration is abandoned in silence. So the rules are written for
// correct operands only, and one mistake gives one message.
//
// It imports frontend/syntax, frontend/token, frontend/source, frontend/ast and types.
package check
