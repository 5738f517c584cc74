// Package token defines the tokens that the preprocessor hands to the parser,
// and what their spellings mean: keywords, operators and literals.
//
// It imports only package source.
package token
