package hip_test

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/goispc/goispc/gpu"
	"github.com/goispc/goispc/gpu/hip"
	"github.com/goispc/goispc/gpu/hsaco"
	"github.com/goispc/goispc/targets"
	"github.com/goispc/goispc/targets/llvm"
)

// mock builds a runtime in which the named function fails, and returns a function that reads its log.
// It needs HIP's header, from Debian's libamdhip64-dev.
func mock(t *testing.T, failing string) (log func() string) {
	dir := t.TempDir()
	library, logFile := filepath.Join(dir, "libmock.so"), filepath.Join(dir, "log")
	cc := exec.Command("cc", "-shared", "-fPIC", "-o", library, fmt.Sprintf("-DLOG=%q", logFile), fmt.Sprintf("-DFAIL=%q", failing), "testdata/mock.c")
	if messages, err := cc.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, messages)
	}
	t.Setenv("GOISPC_HIP", library)
	return func() string {
		text, err := os.ReadFile(logFile)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
}

// codeObject has a kernel with saxpy's arguments, which any number of waves may run.
func codeObject(t *testing.T) []byte {
	target, err := targets.Lookup("amdgpu-gfx942")
	if err != nil {
		t.Fatal(err)
	}
	result, err := llvm.Compile(`@saxpy.grid = protected addrspace(1) constant [5 x i32] [i32 1, i32 512, i32 44, i32 2, i32 0]
		define amdgpu_kernel void @saxpy(float, ptr addrspace(1), ptr addrspace(1), i32, ptr addrspace(1), i32) { ret void }`, llvm.Job{Target: target})
	if err != nil {
		t.Fatal(err)
	}
	code, err := hsaco.Link(result.Data)
	if err != nil {
		t.Fatal(err)
	}
	return code
}

func saxpy(code []byte, x, y []float32) error {
	device, err := hip.Open()
	if err != nil {
		return err
	}
	m, err := gpu.Load(device, code)
	if err != nil {
		return err
	}
	view := func(s []float32) []byte { return unsafe.Slice((*byte)(unsafe.Pointer(&s[0])), 4*len(s)) }
	err = m.Call(context.Background(), "saxpy", gpu.Arg{Data: view([]float32{2})}, gpu.Arg{Data: view(x), Buffer: true},
		gpu.Arg{Data: view(y), Buffer: true}, gpu.Arg{Data: binary.LittleEndian.AppendUint32(nil, uint32(len(y)))})
	return errors.Join(err, m.Close())
}

func TestCallsReachTheRuntime(t *testing.T) {
	log := mock(t, "")
	both := []float32{1, 2, 3, 10, 20, 30}
	if err := saxpy(codeObject(t), both[:3], both[3:]); err != nil {
		t.Fatal(err)
	}
	if want := []float32{1, 2, 3, 12, 24, 36}; !slices.Equal(both, want) {
		t.Errorf("the buffers hold %v, want %v", both, want)
	}
	const want = `hipGetDeviceCount
hipDeviceGetAttribute units=1 device=0
hipModuleLoadData ELF
hipMalloc 12
hipMemcpyHtoD 12
hipMalloc 12
hipMemcpyHtoD 12
hipMalloc 32768
hipModuleGetFunction module=1 saxpy
hipModuleLaunchKernel grid=64,1,1 block=64,1,1 bytes=44 waves=64
hipDeviceSynchronize
hipMemcpyDtoH 12
hipFree
hipFree
hipFree
hipModuleUnload module=1
`
	if got := log(); got != want {
		t.Errorf("the calls were\n%s\nwant\n%s", got, want)
	}
}

func TestOverlappingBuffersGetOneWave(t *testing.T) {
	log := mock(t, "")
	s := []float32{1, 1, 1, 1}
	if err := saxpy(codeObject(t), s[:3], s[1:]); err != nil {
		t.Fatal(err)
	}
	if want := []float32{1, 3, 7, 15}; !slices.Equal(s, want) || !strings.Contains(log(), "grid=1,1,1") {
		t.Errorf("the buffer holds %v, want %v; the calls were\n%s", s, want, log())
	}
}

func TestFailuresAreReportedAndLeakNothing(t *testing.T) {
	code := codeObject(t)
	for failing, want := range map[string]string{
		"hipGetDeviceCount":     "no AMD GPU is available",
		"hipModuleLoadData":     "the code is for gfx942, and the card is another chip",
		"hipMalloc":             "allocate 4 bytes: out of memory",
		"hipModuleLaunchKernel": "launch kernel saxpy",
		"hipDeviceSynchronize":  "run kernel saxpy",
	} {
		log, y := mock(t, failing), []float32{5}
		if err := saxpy(code, []float32{1}, y); err == nil || !strings.Contains(err.Error(), want) || y[0] != 5 {
			t.Errorf("when %s fails: y is %v and the error %v, want %q", failing, y, err, want)
		}
		if calls := log(); failing != "hipMalloc" && strings.Count(calls, "hipMalloc") != strings.Count(calls, "hipFree") {
			t.Errorf("when %s fails, memory leaks:\n%s", failing, calls)
		}
	}
}

func TestMissingRuntime(t *testing.T) {
	t.Setenv("GOISPC_HIP", filepath.Join(t.TempDir(), "absent.so"))
	if _, err := hip.Open(); !errors.Is(err, hip.ErrNoDevice) {
		t.Errorf("the error is %v, want ErrNoDevice", err)
	}
}
