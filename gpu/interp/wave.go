package interp

import (
	"fmt"
	"iter"
	"math/bits"
)

// The scalar register file: the numbered registers come first, then those with names.
const (
	regVCC         = 106
	regTrap        = 108 // ttmp0 to ttmp15
	regM0          = 124
	regExec        = 126
	regFlatScratch = 128
	regSCC         = 130 // the scalar condition, in bit 0
	scalarCount    = 132
)

const (
	maxLanes     = 64
	accumulators = 256 // where the accumulation registers a0 to a255 follow the vector registers
	vectorCount  = 512
)

// A wave is the state of one wavefront.
type wave struct {
	lanes   int
	pc      uint64
	steps   int64 // instructions so far, which serve as the clock
	ended   bool
	scalars [scalarCount]uint32
	vectors [vectorCount][maxLanes]uint32
	touched [vectorCount]bool // a register is poisoned when it is first used, to start waves quickly
	poison  uint32            // flips the bits of the pattern that fills whatever is not yet written

	// offsets are added to the vector registers of an instruction's destination and three sources,
	// while s_set_gpr_idx_on is in force.
	offsets [4]int

	scratch     [maxLanes][]byte // grows up to scratchSize
	scratchSize uint64
	global      func(*request) ([]byte, error)

	request request
	sources [4]column
	results [2]result // of the two halves of a dual instruction
}

// A column holds an operand's value in each lane.
type column [maxLanes]uint64

func (w *wave) reset() {
	w.steps, w.ended, w.touched, w.offsets = 0, false, [vectorCount]bool{}, [4]int{}
	for r := range w.scalars {
		w.scalars[r] = w.garbage(r)
	}
	for lane := range w.scratch {
		w.scratch[lane] = w.scratch[lane][:0]
	}
}

func (w *wave) garbage(place int) uint32 { return uint32(place+1)*0x9e3779b1 ^ w.poison }

func (w *wave) vector(r int) *[maxLanes]uint32 {
	r %= vectorCount
	if !w.touched[r] {
		w.touched[r] = true
		for lane := range w.vectors[r] {
			w.vectors[r][lane] = w.garbage(r*maxLanes + lane)
		}
	}
	return &w.vectors[r]
}

func (w *wave) pair(r int) uint64 { return uint64(w.scalars[r]) | uint64(w.scalars[r+1])<<32 }

func (w *wave) setPair(r int, v uint64) { w.scalars[r], w.scalars[r+1] = uint32(v), uint32(v>>32) }

func (w *wave) exec() uint64 { return w.pair(regExec) & ones(uint(w.lanes)) }

// scalar returns the raw bits of a constant or of one or two scalar registers.
func (w *wave) scalar(o *operand) uint64 {
	switch {
	case o.file != scalarFile:
		return o.constant
	case o.words == 1:
		return uint64(w.scalars[o.register])
	}
	return w.pair(o.register)
}

func (w *wave) setScalar(o *operand, v uint64) {
	switch {
	case o.file != scalarFile: // null
	case o.words == 1:
		w.scalars[o.register] = uint32(v)
	default:
		w.setPair(o.register, v)
	}
}

// raw fills c with the bits of an operand in every lane, offset registers further on.
func (w *wave) raw(c *column, o *operand, offset int) {
	if o.file != vectorFile {
		v := w.scalar(o)
		for lane := range w.lanes {
			c[lane] = v
		}
		return
	}
	for lane, v := range w.vector(o.register + offset)[:w.lanes] {
		c[lane] = uint64(v)
	}
	if o.words > 1 {
		for lane, v := range w.vector(o.register + offset + 1)[:w.lanes] {
			c[lane] |= uint64(v) << 32
		}
	}
}

// write stores c in a vector operand, in the given lanes.
func (w *wave) write(o *operand, offset int, c *column, lanes uint64) {
	low := w.vector(o.register + offset)
	for lane := range each(lanes) {
		low[lane] = o.insert(low[lane], c[lane])
	}
	if o.words > 1 {
		high := w.vector(o.register + offset + 1)
		for lane := range each(lanes) {
			high[lane] = uint32(c[lane] >> 32)
		}
	}
}

// private carries out a request on a lane's scratch memory.
func (w *wave) private(lane int, r *request) ([]byte, error) {
	end := r.address + uint64(r.size)
	if end > w.scratchSize {
		return nil, fmt.Errorf("access of %d bytes at offset %d of %d bytes of scratch memory", r.size, r.address, w.scratchSize)
	}
	for at := len(w.scratch[lane]); uint64(at) < end; at++ {
		w.scratch[lane] = append(w.scratch[lane], byte(w.garbage(at)))
	}
	memory := w.scratch[lane][r.address:end]
	if r.update != nil {
		r.update(memory, r.data[:])
	}
	return memory, nil
}

// each yields the lanes of a mask in rising order.
func each(mask uint64) iter.Seq[int] {
	return func(yield func(int) bool) {
		for ; mask != 0; mask &= mask - 1 {
			if !yield(bits.TrailingZeros64(mask)) {
				return
			}
		}
	}
}

// ones returns n set bits, for n up to 64.
func ones(n uint) uint64 { return 1<<n - 1 }

func signExtend(v uint64, n uint) uint64 { return uint64(int64(v<<(64-n)) >> (64 - n)) }

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}
