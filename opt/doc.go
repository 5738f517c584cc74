// Package opt holds the settings of the optimizer, and the table of switches
// that names them on the command line and in the manual.
//
// Every stage may import it; it imports nothing of the compiler.
package opt
