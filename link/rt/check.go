package rt

import (
	"strconv"
	"unsafe"
)

// CheckText spells out the arguments of a failed bounds check. If unit is not 0, an access at
// offset missed an array of size bytes, whose elements have unit bytes.
func CheckText(message uintptr, offset, size, unit int64) string {
	var text []byte
	for p := *(*unsafe.Pointer)(unsafe.Pointer(&message)); *(*byte)(p) != 0; p = unsafe.Add(p, 1) {
		text = append(text, *(*byte)(p))
	}
	if unit == 0 {
		return string(text)
	}
	index := max(offset, size) / unit // an access may start inside and end outside
	if offset < 0 {
		index = (offset+1)/unit - 1
	}
	return string(text) + "[" + strconv.FormatInt(index, 10) + "] with length " + strconv.FormatInt(size/unit, 10)
}
