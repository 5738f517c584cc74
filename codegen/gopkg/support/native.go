//go:build amd64 || arm64

package support

import (
	"os"
	"slices"
	"unsafe"

	"github.com/goispc/goispc/link/rt"
)

// ISALevel numbers the instruction set in use among isaNames.
var ISALevel = chooseLevel(os.Getenv("GOISPC_ISA"))

// ISAName returns the name of the instruction set in use.
func ISAName() string { return isaNames[ISALevel] }

func chooseLevel(limit string) int {
	if i := slices.Index(isaNames[:], limit); i >= 0 {
		return min(i, bestLevel())
	}
	if !slices.Contains([]string{"", "sse2", "sse4", "avx2", "avx512", "neon"}, limit) {
		println("GOISPC_ISA is ignored: it is not sse2, sse4, avx2, avx512 or neon") //nolint:forbidigo // A library cannot return this.
	}
	return bestLevel()
}

// An Outcome starts the arguments of every entry, which fills it in if a check fails.
type Outcome struct {
	Message            uintptr
	Offset, Size, Unit int64
}

// Raise panics with the failure.
//
//go:noinline
func (o *Outcome) Raise() {
	panic(KernelError(rt.CheckText(o.Message, o.Offset, o.Size, o.Unit)))
}

// Initialize allocates the variables of a source, and has its code give them their values.
func Initialize(entry uintptr, data **byte, size, align int64, cores int) bool {
	*data = Aligned(size, align)
	args := int64(cores)
	Long4K(entry, unsafe.Pointer(&args))
	return true
}

// These call entry(args), with so many bytes of the goroutine's own stack. Short calls cannot be
// preempted. Long ones are in system-call state, in which the garbage collector does not wait for them.

// Short512 is for short work.
//
//go:noescape
func Short512(entry uintptr, args unsafe.Pointer)

// Short4K is for short work.
//
//go:noescape
func Short4K(entry uintptr, args unsafe.Pointer)

// Short32K is for short work.
//
//go:noescape
func Short32K(entry uintptr, args unsafe.Pointer)

// Long512 is for long work.
//
//go:noescape
func Long512(entry uintptr, args unsafe.Pointer)

// Long4K is for long work.
//
//go:noescape
func Long4K(entry uintptr, args unsafe.Pointer)

// Long32K is for long work.
//
//go:noescape
func Long32K(entry uintptr, args unsafe.Pointer)
