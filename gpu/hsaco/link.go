package hsaco

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// linkers are the names under which distributions and ROCm install LLVM's linker.
var linkers = []string{"ld.lld-22", "ld.lld-21", "ld.lld-20", "ld.lld-19", "ld.lld", "/opt/rocm/llvm/bin/ld.lld"}

// Link makes a code object of relocatable objects, with the program that GOISPC_LLD names or else
// the newest ld.lld on the PATH.
func Link(objects ...[]byte) ([]byte, error) {
	linker, err := findLinker()
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "goispc-link-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	output := filepath.Join(dir, "kernels.hsaco")
	args := []string{"-shared", "--no-undefined", "-Bsymbolic", "-o", output}
	for i, object := range objects {
		input := filepath.Join(dir, fmt.Sprintf("%d.o", i))
		if err := os.WriteFile(input, object, 0o600); err != nil {
			return nil, err
		}
		args = append(args, input)
	}
	if messages, err := exec.Command(linker, args...).CombinedOutput(); err != nil {
		return nil, fmt.Errorf("linking the code object: %w\n%s", err, bytes.TrimSpace(messages))
	}
	return os.ReadFile(output)
}

func findLinker() (string, error) {
	if name := os.Getenv("GOISPC_LLD"); name != "" {
		return exec.LookPath(name)
	}
	for _, name := range linkers {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", errors.New("a code object needs ld.lld: install lld-22, or name the program in GOISPC_LLD")
}
