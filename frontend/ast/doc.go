// Package ast is the typed syntax tree: what the checker makes of a correct program for one
// gang width, and what lowering and the generators of headers read.
//
// Nothing in it is implicit. Names are resolved to objects, overloads and templates to plain
// functions, and every conversion, reference binding and default argument is a node. Types that
// "are the same" in the comments may still differ in const.
//
// It imports types and frontend/source.
package ast
