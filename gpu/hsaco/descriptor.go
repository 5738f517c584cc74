package hsaco

// A Descriptor tells the hardware how to start a kernel's waves. Its layout is the AMDHSA ABI's.
type Descriptor struct {
	LDSSize      uint32
	ScratchSize  uint32 // bytes for each lane
	ArgumentSize uint32
	_            [4]byte
	Entry        uint64 // the first instruction; in the file, relative to the descriptor
	_            [24]byte
	Resources1   uint32 // COMPUTE_PGM_RSRC1
	Resources2   uint32 // COMPUTE_PGM_RSRC2
	Properties   uint16
	_            [6]byte
}

// Lanes returns the width of the kernel's waves.
func (d Descriptor) Lanes() int {
	if d.Properties>>10&1 != 0 {
		return 32
	}
	return 64
}

// DynamicScratch reports whether recursion or an indirect call makes ScratchSize only a lower bound.
func (d Descriptor) DynamicScratch() bool { return d.Properties>>11&1 != 0 }

// IEEEArithmetic reports whether all float types round to nearest and keep denormals.
func (d Descriptor) IEEEArithmetic() bool { return d.Resources1>>12&0xff == 0xf0 }

// UserRegisters returns how many scalar registers the dispatcher fills before the group's number.
func (d Descriptor) UserRegisters() int { return int(d.Resources2 >> 1 & 31) }

// ArgumentRegister returns the first of the two scalar registers that point to the arguments, if any do.
func (d Descriptor) ArgumentRegister() (register int, ok bool) {
	// The scratch resource, the dispatch packet and the queue come first, where they are enabled.
	for bit, registers := range []int{4, 2, 2} {
		register += int(d.Properties>>bit&1) * registers
	}
	return register, d.Properties>>3&1 != 0
}

// HasGroupID reports whether a scalar register receives the group's number along an axis (0 to 2).
func (d Descriptor) HasGroupID(axis int) bool { return d.Resources2>>(7+axis)&1 != 0 }
