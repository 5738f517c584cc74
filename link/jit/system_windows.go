package jit

import (
	"errors"
	"syscall"
	"unsafe"

	"github.com/goispc/goispc/link/rt"
)

var (
	kernel32              = syscall.NewLazyDLL("kernel32.dll")
	virtualProtect        = kernel32.NewProc("VirtualProtect")
	flushInstructionCache = kernel32.NewProc("FlushInstructionCache")
)

func reserve(size int, _ bool) ([]byte, error) { return rt.Reserve(size) }

// setExecutable also makes the pages read-only.
func setExecutable(pages []byte, executable bool) error {
	const thisProcess = ^uintptr(0)
	var old uint32
	protection := uintptr(syscall.PAGE_READONLY)
	if executable {
		protection = syscall.PAGE_EXECUTE_READ
	}
	ok, _, err := virtualProtect.Call(addressOf(pages), uintptr(len(pages)), protection, uintptr(unsafe.Pointer(&old)))
	if ok != 0 {
		ok, _, err = flushInstructionCache.Call(thisProcess, addressOf(pages), uintptr(len(pages)))
	}
	if ok == 0 {
		return err
	}
	return nil
}

// libraries is always empty: a DLL does not follow the calling convention of ELF objects.
type libraries struct{}

func (*libraries) open(paths []string) error {
	if len(paths) > 0 {
		return errors.New("shared libraries cannot be linked on Windows")
	}
	return nil
}

func (*libraries) lookup(string) uintptr { return 0 }
func (*libraries) close() error          { return nil }
