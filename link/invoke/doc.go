// Package invoke calls a function with arguments given as words of a command line, and
// presents what comes out.
//
// [Parse] turns the words into values, which are plain bytes that any runner can use.
// A [Call] copies them to guarded memory and passes them to code in this process.
// A [Value] prints itself, and encodes itself as a NumPy file or as a picture.
//
// It imports signature and jit.
package invoke
