//go:build unix

package jit

import (
	"errors"
	"fmt"
	"runtime"
	"syscall"

	"github.com/ebitengine/purego"
)

// reserve is rt.Reserve, but if low is set it asks for addresses that fit in 31 bits.
func reserve(size int, low bool) ([]byte, error) {
	flags := syscall.MAP_PRIVATE | syscall.MAP_ANON
	if low && runtime.GOOS == "linux" && runtime.GOARCH == "amd64" {
		flags |= 0x40 // MAP_32BIT
	}
	return syscall.Mmap(-1, 0, size, syscall.PROT_NONE, flags)
}

// setExecutable also makes the pages read-only. On arm64 the kernel brings the
// instruction cache up to date when a page first becomes executable.
func setExecutable(pages []byte, executable bool) error {
	protection := syscall.PROT_READ
	if executable {
		protection |= syscall.PROT_EXEC
	}
	return syscall.Mprotect(pages, protection)
}

// libraries are the handles of shared libraries, in the order of search.
type libraries []uintptr

// cLibraries are searched last. On Linux, libm brings libc with it.
var cLibraries = map[string]string{"linux": "libm.so.6", "darwin": "/usr/lib/libSystem.B.dylib"}

func (l *libraries) open(paths []string) error {
	for _, path := range paths {
		handle, err := purego.Dlopen(path, purego.RTLD_NOW|purego.RTLD_LOCAL)
		if err != nil {
			return fmt.Errorf("cannot load a shared library: %w", err)
		}
		*l = append(*l, handle)
	}
	// Without a C library, what needs it is reported as undefined.
	if handle, err := purego.Dlopen(cLibraries[runtime.GOOS], purego.RTLD_NOW|purego.RTLD_LOCAL); err == nil {
		*l = append(*l, handle)
	}
	return nil
}

// lookup returns zero if no library has the symbol.
func (l *libraries) lookup(name string) uintptr {
	for _, handle := range *l {
		if address, err := purego.Dlsym(handle, name); err == nil {
			return address
		}
	}
	return 0
}

func (l *libraries) close() (err error) {
	for _, handle := range *l {
		err = errors.Join(err, purego.Dlclose(handle))
	}
	*l = nil
	return err
}
