package targets

import (
	"cmp"
	"fmt"
	"strings"
)

// A Request asks for a target as the command line does. Each zero field is
// inferred from the others, and failing that from the host.
type Request struct {
	Name string // a target, an alias or "host"
	Arch Arch
	CPU  string
	OS   OS
}

// Select returns the target that r asks for, or says why its parts disagree.
func Select(r Request) (*Target, error) {
	var cpu *processor
	if r.CPU != "" {
		p, err := findProcessor(r.CPU)
		if err != nil {
			return nil, err
		}
		cpu = &p
	}
	t, err := r.byName(cpu)
	if err != nil {
		return nil, err
	}
	if r.Arch != 0 && r.Arch != t.Arch {
		return nil, fmt.Errorf("target %s is for %s, not %s", t, t.Arch, r.Arch)
	}
	if cpu != nil {
		if !cpu.isa.AtLeast(t.ISA) {
			return nil, fmt.Errorf("CPU %s cannot run target %s", r.CPU, t)
		}
		t.TuneCPU = cpu.tune
		t.Features = append(t.Features, strings.Fields(cpu.adds)...)
	}
	if r.OS != 0 && t.Arch != AMDGPU {
		if only := systems[r.OS].only; only != 0 && only != t.Arch {
			return nil, fmt.Errorf("%s does not run on %s, which target %s is for", r.OS, t.Arch, t)
		}
		t.OS = r.OS
	}
	return t, nil
}

func (r Request) byName(cpu *processor) (*Target, error) {
	if named, ok := find(table, r.Name); ok {
		return named.target(), nil
	}
	if shape, ok := find(generic, r.Name); ok {
		shape.isa = baseline(cmp.Or(r.Arch, hostISA().Arch()))
		if cpu != nil {
			shape.isa = cpu.isa
		}
		if shape.isa.Arch() == AMDGPU {
			return nil, fmt.Errorf("target %s is for CPUs", r.Name)
		}
		return shape.target(), nil
	}
	switch {
	case r.Name != "" && r.Name != "host":
		return nil, unknownTarget(r.Name)
	case r.Name == "" && cpu != nil:
		return Default(cpu.isa), nil
	case r.Name == "" && r.Arch != 0 && r.Arch != hostISA().Arch():
		return Default(baseline(r.Arch)), nil
	}
	return Host(), nil
}

// baseline returns the first instruction set of an architecture.
func baseline(a Arch) ISA { return [...]ISA{X86: SSE2, AArch64: NEON, AMDGPU: GFX90A}[a] }
