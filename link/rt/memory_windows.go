package rt

import (
	"syscall"
	"unsafe"
)

var (
	kernel32     = syscall.NewLazyDLL("kernel32.dll")
	virtualAlloc = kernel32.NewProc("VirtualAlloc")
	virtualFree  = kernel32.NewProc("VirtualFree")
)

const (
	memCommit    = 0x1000
	memReserve   = 0x2000
	memRelease   = 0x8000
	pageNoAccess = 1
)

// Reserve takes size bytes of address space, all inaccessible.
func Reserve(size int) ([]byte, error) {
	address, _, err := virtualAlloc.Call(0, uintptr(size), memReserve, pageNoAccess)
	if address == 0 {
		return nil, err
	}
	return unsafe.Slice(at[byte](address), size), nil
}

// Commit makes whole pages of a reservation readable and writable.
func Commit(pages []byte) error {
	address, _, err := virtualAlloc.Call(addressOf(pages), uintptr(len(pages)), memCommit, syscall.PAGE_READWRITE)
	if address == 0 {
		return err
	}
	return nil
}

// Unmap gives back what Reserve returned.
func Unmap(region []byte) {
	_, _, _ = virtualFree.Call(addressOf(region), 0, memRelease) // fails only for a slice that Reserve did not return
}
