package llvm

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"runtime"
	"sync"

	"github.com/ebitengine/purego"

	"github.com/goispc/goispc/targets"
)

// Oldest is the first major version of LLVM that goispc works with.
const Oldest = 15

// A Library is a loaded libLLVM.
type Library struct {
	Path    string // as given to the system's loader
	Version Version

	c                 api
	handle            uintptr
	diagnosticHandler uintptr

	registry sync.Mutex // guards LLVM's list of targets, and ready
	ready    map[targets.Arch]bool
}

// A Version is a release of LLVM.
type Version struct{ Major, Minor, Patch uint32 }

func (v Version) String() string { return fmt.Sprintf("%d.%d.%d", v.Major, v.Minor, v.Patch) }

// Load returns the libLLVM that the environment variable GOISPC_LLVM names,
// or else the newest one installed. A process loads it once.
func Load() (*Library, error) { return load() }

var load = sync.OnceValues(func() (*Library, error) {
	if path := os.Getenv("GOISPC_LLVM"); path != "" {
		l, err := open(path)
		if err != nil {
			return nil, fmt.Errorf("cannot use the library that GOISPC_LLVM names: %w\n%s", err, installAdvice)
		}
		return l, nil
	}
	for _, path := range candidates(runtime.GOOS) {
		if l, err := open(path); err == nil {
			return l, nil
		}
	}
	return nil, errors.New("no usable libLLVM was found\n" + installAdvice)
})

func open(path string) (*Library, error) {
	handle, err := openLibrary(path)
	if err != nil {
		return nil, err
	}
	l := &Library{Path: path, handle: handle, ready: map[targets.Arch]bool{}}
	if err := l.bind(); err != nil {
		return nil, fmt.Errorf("%s is not libLLVM %d or later: %w", path, Oldest, err)
	}
	l.installHandlers()
	return l, nil
}

// bind fills in the API and the version.
func (l *Library) bind() error {
	for field, function := range reflect.ValueOf(&l.c).Elem().Fields() {
		if address := findSymbol(l.handle, "LLVM"+field.Name); address != 0 {
			purego.RegisterFunc(function.Addr().Interface(), address)
		} else if field.Tag.Get("optional") == "" {
			return fmt.Errorf("it lacks LLVM%s", field.Name)
		}
	}
	switch v := &l.Version; {
	case l.c.GetVersion != nil:
		l.c.GetVersion(&v.Major, &v.Minor, &v.Patch)
	case l.c.ContextSetOpaquePointers != nil:
		v.Major = 15
	default:
		return errors.New("it is an older version")
	}
	return nil
}

// target returns the back end for t, which it initialises on first use.
func (l *Library) target(t *targets.Target) (targetRef, error) {
	if t.Arch == targets.AMDGPU && l.Version.Major < 19 {
		return 0, fmt.Errorf("target %s needs LLVM 19 or later, and %s is LLVM %s", t, l.Path, l.Version)
	}
	l.registry.Lock()
	defer l.registry.Unlock()
	if !l.ready[t.Arch] {
		backEnd := [...]string{targets.X86: "X86", targets.AArch64: "AArch64", targets.AMDGPU: "AMDGPU"}[t.Arch]
		// Without the assembly parser, any inline assembly is a fatal error.
		for _, part := range []string{"TargetInfo", "Target", "TargetMC", "AsmPrinter", "AsmParser", "Disassembler"} {
			initialize := findSymbol(l.handle, "LLVMInitialize"+backEnd+part)
			if initialize == 0 {
				return 0, fmt.Errorf("%s was built without the %s back end", l.Path, backEnd)
			}
			purego.SyscallN(initialize)
		}
		l.ready[t.Arch] = true
	}
	var ref targetRef
	var message *byte
	if l.c.GetTargetFromTriple(t.Triple(), &ref, &message) != 0 {
		return 0, errors.New(l.c.takeMessage(message))
	}
	return ref, nil
}

// UseIntelSyntax makes all later x86 assembly of this process Intel's dialect.
// LLVM has only a global option for that, so only a command may call it: once,
// and before it compiles.
func (l *Library) UseIntelSyntax() {
	argv := []*byte{&[]byte("goispc\x00")[0], &[]byte("-x86-asm-syntax=intel\x00")[0]}
	var pins runtime.Pinner
	defer pins.Unpin()
	for _, arg := range argv {
		pins.Pin(arg)
	}
	l.c.ParseCommandLineOptions(int32(len(argv)), &argv[0], "")
}
