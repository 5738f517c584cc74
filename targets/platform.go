package targets

import (
	"fmt"
	"runtime"
	"strings"
)

// An Arch is a processor architecture. All have 64-bit pointers.
type Arch uint8

// The architectures.
const (
	X86 Arch = iota + 1 // x86-64
	AArch64
	AMDGPU
)

func (a Arch) String() string {
	return [...]string{"", "x86-64", "aarch64", "amdgcn"}[a]
}

// ParseArch returns the architecture with the given name, as --arch spells it.
func ParseArch(name string) (Arch, error) {
	switch name {
	case "x86-64", "x86_64":
		return X86, nil
	case "aarch64", "arm64":
		return AArch64, nil
	case "amdgcn":
		return AMDGPU, nil
	case "x86", "arm":
		return 0, fmt.Errorf("architecture %q is not supported: goispc has no 32-bit targets", name)
	}
	return 0, fmt.Errorf("architecture %q is not supported; choose x86-64, aarch64 or amdgcn", name)
}

// An OS is an operating system, which fixes the object format and the C calling convention.
type OS uint8

// The operating systems.
const (
	Linux OS = iota + 1
	CustomLinux
	FreeBSD
	Android
	PS4
	PS5
	MacOS
	IOS
	Windows
	AMDHSA // the runtime of every AMDGPU target
)

// A Format is a kind of object file.
type Format uint8

// The object formats.
const (
	ELF Format = iota
	MachO
	COFF
)

var systems = [...]struct {
	name   string
	format Format
	triple string // without the architecture
	only   Arch   // zero if it runs on both kinds of CPU
}{
	Linux:       {"linux", ELF, "unknown-linux-gnu", 0},
	CustomLinux: {"custom_linux", ELF, "unknown-linux-gnu", 0},
	FreeBSD:     {"freebsd", ELF, "unknown-freebsd", 0},
	Android:     {"android", ELF, "unknown-linux-android", 0},
	PS4:         {"ps4", ELF, "scei-ps4", X86},
	PS5:         {"ps5", ELF, "sie-ps5", X86},
	MacOS:       {"macos", MachO, "apple-macosx", 0},
	IOS:         {"ios", MachO, "apple-ios", AArch64},
	Windows:     {"windows", COFF, "pc-windows-msvc", 0},
	AMDHSA:      {"amdhsa", ELF, "amd-amdhsa", AMDGPU},
}

func (o OS) String() string { return systems[o].name }

// Format returns the object format of o.
func (o OS) Format() Format { return systems[o].format }

// ParseOS returns the operating system with the given name, as --target-os spells it.
func ParseOS(name string) (OS, error) {
	var names []string
	for o := Linux; o < AMDHSA; o++ {
		if o.String() == name {
			return o, nil
		}
		names = append(names, o.String())
	}
	return 0, fmt.Errorf("operating system %q is not supported; choose one of %s", name, strings.Join(names, ", "))
}

// HostOS returns the operating system of this process.
func HostOS() OS {
	if runtime.GOOS == "darwin" {
		return MacOS
	}
	if o, err := ParseOS(runtime.GOOS); err == nil {
		return o
	}
	return Linux
}

// Triple returns LLVM's name for the architecture and operating system of t.
func (t *Target) Triple() string {
	arch := strings.ReplaceAll(t.Arch.String(), "-", "_")
	if t.OS.Format() != MachO {
		return arch + "-" + systems[t.OS].triple
	}
	if t.Arch == AArch64 {
		arch = "arm64"
	}
	return arch + "-" + systems[t.OS].triple + t.OSVersion
}
