// Package gpu runs the kernels of AMDGPU code objects from the host.
//
// A Module copies a call's buffers to a Device, dispatches the kernel on as many waves as it may have,
// and copies the buffers back. There are two devices: a card, through the HIP runtime (package hip),
// and the interpreter (package interp), so the same calls run with or without hardware.
package gpu
