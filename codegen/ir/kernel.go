package ir

// A Kernel says how to dispatch an exported function on a GPU. The code object holds it too, in
// little-endian order, under the function's name with KernelSuffix.
//
// The kernel's arguments are a pointer to room for its result, if it has one; its parameters; a pointer
// to Stack bytes for each wave, aligned to StackAlign; and the number of waves, a uint32.
type Kernel struct {
	Grid      Grid
	Stack     uint32
	Arguments uint32 // their size in bytes, up to the end of the last
	ReadOnly  uint64 // bit k says that the kernel writes nothing through argument k
}

// KernelSuffix ends the name of the symbol that holds a Kernel.
const KernelSuffix = ".grid"

// StackAlign is the alignment of a wave's stack, which is that of device memory.
const StackAlign = 256

// RecursionScratch is the size of the hardware's own stack, for each lane, that a kernel with recursion or
// indirect calls must be given. Calls keep registers there.
const RecursionScratch = 16 << 10

// ScratchInUse names an intrinsic of our own that gives how many bytes of the hardware's stack a lane has taken, as an i32.
const ScratchInUse Name = "goispc.scratch"

// A Grid says how many waves may run a kernel. One is always right.
type Grid uint32

// The grids.
const (
	OneWave     Grid = iota
	ForeachGrid      // any number share a foreach, if no buffer that is written overlaps another argument
	TaskGrid         // any number share the tasks of a launch
)
