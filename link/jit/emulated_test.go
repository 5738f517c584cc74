//go:build linux && amd64

package jit_test

import (
	"os"
	"os/exec"
	"testing"
)

// TestOnArm64 runs this package's tests again, in an emulator.
func TestOnArm64(t *testing.T) {
	if _, err := exec.LookPath("qemu-aarch64"); err != nil || testing.Short() {
		t.Skip("it needs qemu-aarch64, and a build for arm64")
	}
	const emulator = "qemu-aarch64 -L /usr/aarch64-linux-gnu"
	command := exec.CommandContext(t.Context(), "go", "test", "-count=1", "-exec", emulator, ".")
	command.Env = append(os.Environ(), "GOARCH=arm64", "CGO_ENABLED=0", "GOFLAGS=", "GOISPC_TEST_EMULATOR="+emulator)
	if output, err := command.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}
