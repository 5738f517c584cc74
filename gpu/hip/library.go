package hip

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"unsafe"

	"github.com/ebitengine/purego"
)

// ErrNoDevice means that the machine has no HIP runtime, or no card that it can use.
var ErrNoDevice = errors.New("no AMD GPU is available")

// A status is a hipError_t.
type status int32

const statusNoBinaryForGPU = 209

// api holds the runtime's functions. Handles and device addresses are plain numbers.
type api struct {
	getErrorString     func(status) string
	getDeviceCount     func(count *int32) status
	getDeviceAttribute func(value *int32, attribute, device int32) status
	synchronize        func() status
	loadModule         func(module *uintptr, image *byte) status
	unloadModule       func(module uintptr) status
	getFunction        func(function *uintptr, module uintptr, name string) status
	launch             func(function uintptr, gridX, gridY, gridZ, blockX, blockY, blockZ, shared uint32, stream, params uintptr, extra unsafe.Pointer) status
	malloc             func(address *uint64, size uintptr) status
	free               func(address uint64) status
	copyToDevice       func(to uint64, from *byte, size uintptr) status
	copyToHost         func(to *byte, from uint64, size uintptr) status
	setLimit           func(limit int32, value uintptr) status // nil before ROCm 5.3
}

// libraries are the names of the runtime, newest first.
var libraries = []string{"libamdhip64.so", "libamdhip64.so.7", "libamdhip64.so.6", "libamdhip64.so.5", "/opt/rocm/lib/libamdhip64.so"}

// load binds the library that GOISPC_HIP names, or else the first of the usual ones.
func load() (*api, error) {
	names := libraries
	if name := os.Getenv("GOISPC_HIP"); name != "" {
		names = []string{name}
	}
	var first error
	for _, name := range names {
		symbol, err := open(name)
		if err == nil {
			return bind(symbol)
		}
		first = cmp.Or(first, err)
	}
	return nil, fmt.Errorf("%w: the HIP runtime does not load (%w)", ErrNoDevice, first)
}

func bind(symbol func(name string) uintptr) (*api, error) {
	a := &api{}
	var missing error
	find := func(name string) uintptr {
		address := symbol(name)
		if address == 0 {
			missing = fmt.Errorf("the HIP runtime lacks %s", name)
		}
		return address
	}
	register(&a.getErrorString, find("hipGetErrorString"))
	register(&a.getDeviceCount, find("hipGetDeviceCount"))
	register(&a.getDeviceAttribute, find("hipDeviceGetAttribute"))
	register(&a.synchronize, find("hipDeviceSynchronize"))
	register(&a.loadModule, find("hipModuleLoadData"))
	register(&a.unloadModule, find("hipModuleUnload"))
	register(&a.getFunction, find("hipModuleGetFunction"))
	register(&a.launch, find("hipModuleLaunchKernel"))
	register(&a.malloc, find("hipMalloc"))
	register(&a.free, find("hipFree"))
	register(&a.copyToDevice, find("hipMemcpyHtoD"))
	register(&a.copyToHost, find("hipMemcpyDtoH"))
	register(&a.setLimit, symbol("hipDeviceSetLimit"))
	return a, missing
}

func register[F any](function *F, address uintptr) {
	if address != 0 {
		purego.RegisterFunc(function, address)
	}
}

// check turns the status of a call, which was made for the given purpose, into an error.
func (a *api) check(purpose string, s status) error {
	if s == 0 {
		return nil
	}
	return fmt.Errorf("HIP failed to %s: %s", purpose, a.getErrorString(s))
}
