package call

import (
	"cmp"
	"slices"
	"unsafe"
)

// A Place is where a slice argument starts: so many bytes into one of the call's regions.
type Place struct{ Region, Offset int }

// Regions merges the slice arguments into disjoint stretches of the caller's memory, so that a Module
// which copies them elsewhere keeps their overlaps. places[i] belongs to args[i], if that is a slice.
func Regions(args []Arg) (regions [][]byte, places []Place) {
	var order []int
	for i, a := range args {
		if a.Role == ByAddress {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(Address(args[i].Bytes), Address(args[j].Bytes)) })

	places = make([]Place, len(args))
	open := -1 // the last region that is not empty
	for _, i := range order {
		b := args[i].Bytes
		if len(b) > 0 && open >= 0 {
			r := regions[open]
			if offset := Address(b) - Address(r); offset < uintptr(len(r)) {
				regions[open] = unsafe.Slice(&r[0], max(len(r), int(offset)+len(b)))
				places[i] = Place{open, int(offset)}
				continue
			}
		}
		if len(b) > 0 {
			open = len(regions)
		}
		places[i] = Place{Region: len(regions)}
		regions = append(regions, b)
	}
	return regions, places
}

// Address returns the address of the first byte of b.
func Address(b []byte) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(b))) }
