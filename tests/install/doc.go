// Package install tests the two ways of installing goispc: from a clone, and
// from an archive that "make dist" builds. It exports nothing.
package install
