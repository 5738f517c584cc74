// Package amdgpu tests the AMDGPU back end by running its machine code in the interpreter: our own
// programs, the benchmark kernels, generated programs and, given its path, ispc's suite.
package amdgpu
