// Package link joins ELF objects for x86-64 or AArch64 into an [Image]: code and
// data that can be put at any address.
//
//	| code | constants | stubs |   gap   | GOT | data | zeroed data |
//	|<--------- Text --------->|         |<-- Data -->|
//	0                                DataOffset                  Size
//
// Every reference within the image is resolved. What depends on the final address
// is left as a list of pointers, and what no object defines as a list of imports.
// The functions that package rt serves, and memcpy and its kin, are not imports: the
// linker adds code for those that the objects use.
//
// The package is pure: it maps no memory and runs on any host. Package jit loads an
// image into this process. Of the compiler it imports nothing.
package link
