package llvm

import (
	"fmt"
	"os"
)

// newestSought leaves room for releases to come; asking for an absent library costs microseconds.
const newestSought = 28

const installAdvice = `goispc needs libLLVM 15 or later to make machine code. Install it with
  Debian, Ubuntu:  sudo apt-get install libllvm22   (or the newest that "apt-cache search ^libllvm" lists)
  Fedora:          sudo dnf install llvm-libs
  macOS:           brew install llvm
  Windows:         winget install LLVM.LLVM
or set GOISPC_LLVM to the path of the library`

// candidates returns the names under which a system keeps libLLVM, newest first.
func candidates(goos string) []string {
	switch goos {
	case "windows":
		return []string{os.Getenv("ProgramFiles") + `\LLVM\bin\LLVM-C.dll`, "LLVM-C.dll"}
	case "darwin":
		return append([]string{"/opt/homebrew/opt/llvm/lib/libLLVM.dylib", "/usr/local/opt/llvm/lib/libLLVM.dylib"},
			versioned(
				"/opt/homebrew/opt/llvm@%d/lib/libLLVM.dylib",
				"/usr/local/opt/llvm@%d/lib/libLLVM.dylib",
				"/opt/local/libexec/llvm-%d/lib/libLLVM.dylib")...)
	}
	return append(versioned("libLLVM.so.%d.1", "libLLVM-%d.so.1", "libLLVM-%d.so", "libLLVM.so.%d"), "libLLVM.so")
}

func versioned(patterns ...string) []string {
	var names []string
	for version := newestSought; version >= Oldest; version-- {
		for _, pattern := range patterns {
			names = append(names, fmt.Sprintf(pattern, version))
		}
	}
	return names
}
