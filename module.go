package goispc

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/goispc/goispc/gpu"
	"github.com/goispc/goispc/gpu/hsaco"
	"github.com/goispc/goispc/link"
	"github.com/goispc/goispc/link/jit"
	"github.com/goispc/goispc/link/signature"
	"github.com/goispc/goispc/targets"
)

// LoadOptions say what a module runs with.
type LoadOptions struct {
	// Stdout receives what the kernels print, one Write for each print. Nil means os.Stdout.
	Stdout io.Writer
	// Libraries are shared libraries to search for undefined symbols, before the C library.
	Libraries []string
	// Threads limits the tasks of one call that run at once. Zero means GOMAXPROCS.
	Threads int
	// Inspect loads without running anything, not even the constructors of C objects.
	Inspect bool
	// Emulate runs AMDGPU code in an interpreter, which needs libLLVM, instead of on a card.
	Emulate bool
}

// A Fault is the error of a call that failed an assertion, made a wild access or overflowed its stack.
type Fault = jit.Fault

// ErrClosed is the error of a call into a closed module.
var ErrClosed = jit.ErrClosed

// A Module is code in this process or on its GPU, whose functions [Bind] makes callable.
// It is safe for concurrent use. Its memory stays until Close.
type Module struct {
	program *jit.Program // one of these two is nil
	gpu     *gpu.Module
	phases  []Phase

	mu      sync.Mutex
	exports []*signature.Function
}

// Load compiles src with [Options.ForLoading], and loads it.
func Load(ctx context.Context, src Source, options Options, with LoadOptions) (*Module, error) {
	result, err := Compile(ctx, src, options.ForLoading())
	if err != nil {
		return nil, err
	}
	return LoadObjects(ctx, result.Objects(src.Name()), with)
}

// Objects returns the code of every artifact, under a name for messages.
func (r *Result) Objects(name string) []link.Object {
	var objects []link.Object
	for _, a := range append(slices.Clip(r.Artifacts), r.Dispatcher) {
		if a != nil {
			objects = append(objects, link.Object{Name: name, Data: a.Code})
		}
	}
	return objects
}

// LoadObjects links ELF objects from goispc, ispc or a C compiler, and loads them.
// Their data must not change afterwards. It needs no libLLVM.
func LoadObjects(ctx context.Context, objects []link.Object, with LoadOptions) (*Module, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if len(objects) > 0 {
		if forGPU, _ := hsaco.Identify(objects[0].Data); forGPU {
			return loadOnGPU(objects, with)
		}
	}
	if with.Emulate {
		return nil, errors.New("only code for an AMDGPU target is emulated")
	}
	m, start := &Module{}, time.Now()
	lap := func(name string) {
		m.phases = append(m.phases, Phase{name, start, time.Since(start)})
		start = time.Now()
	}
	image, err := link.Link(objects, link.Options{})
	if err != nil {
		return nil, err
	}
	lap("link")
	m.program, err = jit.Map(image, jit.Options{Libraries: with.Libraries, Stdout: with.Stdout, Threads: with.Threads})
	if err != nil {
		return nil, err
	}
	if m.exports, err = runnableExports(image); err == nil && !with.Inspect {
		err = m.program.Construct(ctx)
	}
	if err != nil {
		return nil, errors.Join(err, m.Close())
	}
	lap("load")
	return m, nil
}

// runnableExports reads the objects' signatures, and refuses code that this CPU cannot
// run. Of the variants of a build for several targets it takes the best that runs.
func runnableExports(image *link.Image) ([]*signature.Function, error) {
	sections, err := image.Sections(signature.Section)
	if err != nil {
		return nil, err
	}
	var runnable []signature.Table
	var refusal error
	for _, section := range sections {
		tables, err := signature.Decode(section.Data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", section.Name, err)
		}
		for _, t := range tables {
			missing := targets.MissingFeatures(t.Features)
			if len(missing) == 0 {
				runnable = append(runnable, t)
				continue
			}
			refusal = fmt.Errorf("%s is compiled for %s, but this CPU lacks %s", section.Name, t.Target, strings.Join(missing, ", "))
			if !t.Variant {
				return nil, refusal
			}
		}
	}
	if refusal != nil && !slices.ContainsFunc(runnable, func(t signature.Table) bool { return t.Variant }) {
		return nil, refusal
	}
	slices.SortStableFunc(runnable, func(a, b signature.Table) int { return len(b.Features) - len(a.Features) })
	var exports []*signature.Function
	for _, t := range runnable {
		exports = append(exports, t.Exports...)
	}
	return distinct(exports, func(f *signature.Function) string { return f.Name }), nil
}

// Exports returns the functions whose signatures are known. They must not be changed.
func (m *Module) Exports() []*signature.Function {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.exports)
}

// Export returns the signature of a function.
func (m *Module) Export(name string) (*signature.Function, error) {
	var names []string
	for _, f := range m.Exports() {
		if f.Name == name {
			return f, nil
		}
		names = append(names, f.Name)
	}
	if m.lookup(name) == nil {
		return nil, fmt.Errorf("%s: %w", name, ErrNoSignature)
	}
	if len(names) == 0 {
		return nil, fmt.Errorf("there is no function %q", name)
	}
	return nil, fmt.Errorf("there is no export %q; there are: %s", name, strings.Join(names, ", "))
}

// lookup returns an error unless the code has a function of the given name.
func (m *Module) lookup(name string) (err error) {
	if m.gpu != nil {
		_, err = m.gpu.Kernel(name)
	} else {
		_, err = m.program.Lookup(name)
	}
	return err
}

// ErrNoSignature says that a symbol exists, but needs [Module.Declare] before it can be called.
var ErrNoSignature = errors.New("its object does not record its signature")

// Declare gives the signature of a function from another compiler, in the form that
// [ParseSignature] takes. Nothing can check it against the code.
func (m *Module) Declare(ctx context.Context, name, text string) error {
	if err := m.lookup(name); err != nil {
		return err
	}
	f, err := ParseSignature(ctx, name, text)
	if err != nil {
		return err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.exports = append(slices.DeleteFunc(m.exports, func(old *signature.Function) bool { return old.Name == name }), f)
	return nil
}

// Program returns the loaded code, for tools, or nil if it is on a GPU.
func (m *Module) Program() *jit.Program { return m.program }

// Phases returns the times that linking and loading took.
func (m *Module) Phases() []Phase { return slices.Clone(m.phases) }

// Close waits for running calls, and frees the code, its globals and what it has
// allocated with new. Later calls return [ErrClosed].
func (m *Module) Close() error {
	if m.gpu != nil {
		return m.gpu.Close()
	}
	return m.program.Close()
}
