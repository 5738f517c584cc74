// Package hip drives an AMD GPU through the module API of the HIP runtime, which it loads at run time.
// Its Device is a gpu.Device.
package hip
