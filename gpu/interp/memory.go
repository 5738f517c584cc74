package interp

import (
	"cmp"
	"fmt"
	"slices"
)

// Memory is a device's global address space. The zero value is empty and ready to use.
type Memory struct {
	regions []region // by rising address
	used    uint64   // how many slots have been given out
}

// Each allocation starts a slot of the address space that is never used again, so that a stray or
// stale pointer finds nothing.
const slotBits = 36

type region struct {
	address  uint64
	data     []byte
	writable bool
}

// Map makes data part of the address space, without copying it, and returns its address.
func (m *Memory) Map(data []byte) uint64 {
	address := m.reserve()
	m.regions = append(m.regions, region{address, data, true})
	return address
}

// Unmap removes what Map or Load placed at address.
func (m *Memory) Unmap(address uint64) {
	m.regions = slices.DeleteFunc(m.regions, func(r region) bool { return r.address>>slotBits == address>>slotBits })
}

// Bytes returns the memory at address, which must lie within one allocation.
func (m *Memory) Bytes(address uint64, size int) ([]byte, error) {
	return m.find(address, size, false)
}

func (m *Memory) reserve() uint64 {
	m.used++
	return m.used << slotBits
}

func (m *Memory) find(address uint64, size int, write bool) ([]byte, error) {
	i, exact := slices.BinarySearchFunc(m.regions, address, func(r region, a uint64) int { return cmp.Compare(r.address, a) })
	if !exact {
		i--
	}
	if i < 0 || m.regions[i].address>>slotBits != address>>slotBits {
		return nil, fmt.Errorf("access at %#x, where there is no buffer", address)
	}
	r := m.regions[i]
	at := address - r.address
	switch {
	case at+uint64(size) > uint64(len(r.data)):
		return nil, fmt.Errorf("access of %d bytes at offset %d of a buffer of %d bytes", size, at, len(r.data))
	case write && !r.writable:
		return nil, fmt.Errorf("write to read-only memory at %#x", address)
	}
	return r.data[at : at+uint64(size)], nil
}
