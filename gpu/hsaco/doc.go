// Package hsaco makes and reads AMDGPU code objects: the shared ELF files that a GPU's runtime loads.
//
// Link turns the compiler's relocatable object into a code object, and Parse gives a code object's
// memory image and its kernels' descriptors.
package hsaco
