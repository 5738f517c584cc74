// Package tests holds the end-to-end tests: programs with their right values, programs that C calls,
// random programs and the benchmark kernels. Its subpackages are their tools.
package tests
