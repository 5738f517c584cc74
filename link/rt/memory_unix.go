//go:build unix

package rt

import "syscall"

// Reserve takes size bytes of address space, all inaccessible.
func Reserve(size int) ([]byte, error) {
	return syscall.Mmap(-1, 0, size, syscall.PROT_NONE, syscall.MAP_PRIVATE|syscall.MAP_ANON)
}

// Commit makes whole pages of a reservation readable and writable.
func Commit(pages []byte) error {
	return syscall.Mprotect(pages, syscall.PROT_READ|syscall.PROT_WRITE)
}

// Unmap gives back what Reserve returned.
func Unmap(region []byte) {
	_ = syscall.Munmap(region) // fails only for a slice that Reserve did not return
}
