// Package switches pairs each optimization switch with a kernel of examples/switches that it matters for.
//
// Its tests show the code with and without the switch, and check the kernel's results. The
// command in figures times the pairs for docs/optimizations.md.
package switches
