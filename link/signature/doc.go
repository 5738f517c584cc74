// Package signature describes exported functions as their callers see them, and
// stores those descriptions in objects, so that an object runs as its source does.
//
// The section is named .goispc and takes no memory in a program. It holds a [Table] as
// one line of JSON, or several if objects were merged. docs/run.md gives the format.
//
// Of the compiler it imports only package types.
package signature
