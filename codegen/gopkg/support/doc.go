// Package support is the Go code that generated packages carry: gopkg copies the files that a
// package needs, with a prefix on every name. So it imports only the standard library and
// package rt, which is copied in the same way, and none of its names is one of rt's.
//
// The files named native and coroutine call machine code. Those named plain serve the code of package plaingo.
package support
