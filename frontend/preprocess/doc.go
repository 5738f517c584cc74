// Package preprocess is the C preprocessor: source text goes in, and tokens that
// keep their positions come out. A token from a macro's body takes the position
// of the macro's use.
//
// It predefines only the macros whose value changes as it reads, such as
// __LINE__; the caller supplies the language's own. It imports source and token.
package preprocess
