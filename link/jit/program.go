package jit

import (
	"context"
	"debug/elf"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/goispc/goispc/link"
	"github.com/goispc/goispc/link/rt"
)

// Options say what a program runs with.
type Options struct {
	// Libraries are shared libraries to search for undefined symbols, before the C library.
	Libraries []string
	// Stdout receives what the program prints. Nil means os.Stdout. Objects that use
	// the C library's streams write to the process's standard output regardless.
	Stdout io.Writer
	// Threads limits the tasks of one call that run at once. Zero means GOMAXPROCS.
	Threads int
}

// ErrClosed is the error of a call into a program that is closed or killed.
var ErrClosed = rt.ErrClosed

// A Program is an image in executable memory. It is safe for concurrent use.
type Program struct {
	image     *link.Image
	placement link.Placement
	host      rt.Host
	lines     func() (link.Lines, error)
	flush     uintptr // the C library's fflush, if the image or a library may print through it
	killed    atomic.Bool

	mu        sync.Mutex
	memory    []byte // nil once closed
	libraries libraries
}

var hostMachines = map[string]elf.Machine{"amd64": elf.EM_X86_64, "arm64": elf.EM_AARCH64}

// Load links objects, maps the image and runs its constructors.
func Load(objects []link.Object, options Options) (*Program, error) {
	image, err := link.Link(objects, link.Options{})
	if err != nil {
		return nil, err
	}
	p, err := Map(image, options)
	if err != nil {
		return nil, err
	}
	if err := p.Construct(context.Background()); err != nil {
		return nil, errors.Join(err, p.Close())
	}
	return p, nil
}

// Map puts an image in memory without running any of it.
func Map(image *link.Image, options Options) (*Program, error) {
	if host := hostMachines[runtime.GOARCH]; image.Machine != host {
		return nil, fmt.Errorf("the code is for %s, and cannot run on this %s CPU", link.MachineName(image.Machine), link.MachineName(host))
	}
	if err := catchFaults(); err != nil {
		return nil, fmt.Errorf("cannot install the fault handler: %w", err)
	}
	p := &Program{image: image, lines: sync.OnceValues(image.Lines)}
	p.host.Stdout, p.host.Threads = options.Stdout, options.Threads
	err := p.resolveImports(options.Libraries)
	if err == nil {
		err = p.mapImage()
	}
	if err != nil {
		return nil, errors.Join(err, p.Close())
	}
	return p, nil
}

func (p *Program) resolveImports(paths []string) error {
	if len(p.image.Imports) == 0 && len(paths) == 0 {
		return nil
	}
	if err := p.libraries.open(paths); err != nil {
		return err
	}
	var missing []error
	for _, imp := range p.image.Imports {
		address := p.libraries.lookup(imp.Name)
		if address == 0 && !imp.Weak {
			missing = append(missing, fmt.Errorf("%s: undefined symbol %q", imp.Object, imp.Name))
		}
		p.placement.Imports = append(p.placement.Imports, uint64(address))
	}
	if p.image.UsesStreams() || len(paths) > 0 { // Go ends a process without flushing C's buffers.
		p.flush = p.libraries.lookup("fflush")
	}
	return errors.Join(missing...)
}

func roundToPages(n int) int { return (n + os.Getpagesize() - 1) &^ (os.Getpagesize() - 1) }

func addressOf(b []byte) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(b))) }

// mapImage leaves an inaccessible page after the data.
func (p *Program) mapImage() (err error) {
	size := roundToPages(int(p.image.Size))
	low := slices.ContainsFunc(p.image.Pointers, func(p link.Pointer) bool { return p.Size == 4 })
	if p.memory, err = reserve(size+os.Getpagesize(), low); err != nil {
		return fmt.Errorf("cannot map %d bytes: %w", size, err)
	}
	p.placement.Base = uint64(addressOf(p.memory))
	for _, part := range [][]byte{p.text(), p.memory[p.image.DataOffset:size]} {
		if len(part) > 0 {
			if err := rt.Commit(part); err != nil {
				return fmt.Errorf("cannot map %d bytes: %w", size, err)
			}
		}
	}
	if err := p.image.CopyTo(p.memory, p.placement); err != nil || len(p.text()) == 0 {
		return err
	}
	return setExecutable(p.text(), true)
}

func (p *Program) text() []byte { return p.memory[:roundToPages(len(p.image.Text))] }

// Construct runs the image's constructors, which C and C++ objects may have.
func (p *Program) Construct(ctx context.Context) error {
	for _, offset := range p.image.Constructors {
		if _, err := p.callAddress(ctx, uintptr(binary.LittleEndian.Uint64(p.memory[offset:])), nil); err != nil {
			return err
		}
	}
	return nil
}

// Image returns what was loaded.
func (p *Program) Image() *link.Image { return p.image }

// Base returns the address of the image's first byte.
func (p *Program) Base() uintptr { return uintptr(p.placement.Base) }

// Lookup returns the address of a global function or variable.
func (p *Program) Lookup(name string) (uintptr, error) {
	offset, ok := p.image.Lookup(name)
	if !ok {
		return 0, fmt.Errorf("no symbol %q", name)
	}
	return p.Base() + uintptr(offset), nil
}

// Verify checks every relocation in memory against its symbol, and returns their number.
// Once code has run, pointers in its data may rightly differ.
func (p *Program) Verify() (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.memory == nil {
		return 0, ErrClosed
	}
	return p.image.Verify(p.memory, p.placement)
}

// Run calls the code at address with the arguments in f, and leaves the results there.
// The caller keeps what they point to alive, and off its stack.
func (p *Program) Run(ctx context.Context, address uintptr, f *rt.Frame) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	err := p.host.Call(ctx, address, f)
	if p.flush != 0 {
		err = errors.Join(err, p.flushStreams())
	}
	if err != nil {
		return p.explain(err)
	}
	return nil
}

func (p *Program) flushStreams() error {
	f, err := rt.NewFrame()
	if err != nil {
		return err
	}
	defer f.Release()
	f.Int(0)
	return new(rt.Host).Call(context.Background(), p.flush, f) // even if p is closing
}

// Kill stops all calls, even those in an endless loop, by making the code not
// executable; they and all later calls return ErrClosed. It needs the fault handler,
// so on other systems than Linux it returns errors.ErrUnsupported.
func (p *Program) Kill() error {
	if !catchesFaults {
		return errors.ErrUnsupported
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.killed.Swap(true) || p.memory == nil || len(p.text()) == 0 {
		return nil
	}
	return setExecutable(p.text(), false)
}

// Close waits for running calls, and frees the code, its data and what it allocated.
func (p *Program) Close() error {
	p.host.Close()
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.memory != nil {
		rt.Unmap(p.memory)
		p.memory = nil
	}
	return p.libraries.close()
}
