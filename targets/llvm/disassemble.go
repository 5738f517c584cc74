package llvm

import (
	"fmt"
	"strings"

	"github.com/goispc/goispc/targets"
)

// An Instruction is one decoded machine instruction.
type Instruction struct {
	Address uint64
	Size    int
	Text    string // the mnemonic, a space and the operands
}

// Disassemble decodes code, which starts at the given address. At bytes that
// are no instruction it returns those before them, and an error.
func Disassemble(t *targets.Target, code []byte, address uint64) ([]Instruction, error) {
	l, err := Load()
	if err != nil {
		return nil, err
	}
	if _, err := l.target(t); err != nil {
		return nil, err
	}
	d := l.c.CreateDisasmCPUFeatures(t.Triple(), t.CPU, t.FeatureString(), 0, 0, 0, 0)
	if d == 0 {
		return nil, fmt.Errorf("%s has no disassembler for %s", l.Path, t)
	}
	defer l.c.DisasmDispose(d)

	var instructions []Instruction
	text := make([]byte, 512)
	for len(code) > 0 {
		size := int(l.c.DisasmInstruction(d, &code[0], uint64(len(code)), address, &text[0], uintptr(len(text))))
		if size == 0 {
			return instructions, fmt.Errorf("no instruction of %s at address %#x", t, address)
		}
		instructions = append(instructions, Instruction{address, size, strings.Join(strings.Fields(goString(&text[0])), " ")})
		code, address = code[size:], address+uint64(size)
	}
	return instructions, nil
}
