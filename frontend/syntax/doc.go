// Package syntax parses the preprocessor's tokens into a syntax tree.
//
// The tree records what was written and nothing that it means: no name is
// resolved and no combination of specifiers is judged. Nothing changes a tree
// once it is parsed, so a template's body serves every instantiation.
//
// The package imports source and token, and nothing else of the compiler.
package syntax
