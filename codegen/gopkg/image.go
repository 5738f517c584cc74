package gopkg

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/link"
	"github.com/goispc/goispc/targets"
)

// A Level is an instruction set that a package has code for.
type Level struct {
	Name   string // as GOISPC_ISA has it
	ISA    targets.ISA
	goarch string
	number int // as support.ISALevel has it
}

// Levels returns the instruction sets of a package, in the order of [Unit.Code].
func Levels() []Level {
	return []Level{
		{"sse2", targets.SSE2, "amd64", 0},
		{"sse4", targets.SSE42, "amd64", 1},
		{"avx2", targets.AVX2, "amd64", 2},
		{"avx512", targets.AVX512SKX, "amd64", 3},
		{"neon", targets.NEON, "arm64", 0},
	}
}

// maxLevels is the most levels of one architecture, a power of two.
const maxLevels = 4

// Link takes the object that was made of c's module, with the sizes of its frames.
func (c *Code) Link(object link.Object, frames map[string]int) error {
	image, err := link.Link([]link.Object{object}, link.Options{Embedded: true})
	if err != nil {
		return err
	}
	c.text = image.Text
	var added int64 // by the functions that LLVM has made of ours, any of which may be in a call's chain
	for name, size := range frames {
		if find(c.module, func(f *ir.Func) bool { return f.Name == name }) == nil {
			added += int64(size) + callOverhead
		}
	}
	for _, f := range c.funcs {
		at, _ := image.Lookup(f.Name)
		stack := stackSizer{frames, map[*ir.Func]int64{}}
		c.entries, c.stacks = append(c.entries, at), append(c.stacks, stack.need(f)+added)
	}
	at, _ := image.Lookup(initializer)
	c.entries = append(c.entries, at)
	return nil
}

// A stackSizer bounds the stack that a call uses.
type stackSizer struct {
	frames map[string]int
	needs  map[*ir.Func]int64
}

// unbounded is the need of code that must be a coroutine.
const unbounded = 1 << 40

// callOverhead is what LLVM leaves out of any frame's size: the return address, and realignment to a register.
const callOverhead = 8 + 64

// need returns the bytes that f may use. It counts a callee even if LLVM has inlined it.
func (s stackSizer) need(f *ir.Func) int64 {
	if n, ok := s.needs[f]; ok {
		return n
	}
	if s.needs[f] = unbounded; f.Name == link.EndOfText { // A recursion sees that, and so does a service.
		s.needs[f] = callOverhead
	}
	if f.Body == nil {
		return s.needs[f]
	}
	var realigned, deepest int64 = 0, callOverhead // for memcpy
	for _, slot := range f.Slots {
		realigned = max(realigned, slot.Aux.(*ir.Variable).Align)
	}
	f.Body.Walk(func(v *ir.Value) {
		realigned = max(realigned, v.Type.Size())
		switch v.Op {
		case ir.Alloca, ir.FlushDenormals: // Only a coroutine restores the control register.
			deepest = unbounded
		case ir.Call:
			deepest = max(deepest, pushed(v.Callee().Sig)+s.need(v.Callee()))
		}
	})
	s.needs[f] = min(int64(s.frames[f.Name])+callOverhead+realigned+deepest, unbounded)
	return s.needs[f]
}

// pushed bounds the arguments that a call puts on the stack, with their padding.
func pushed(sig *ir.Signature) (bytes int64) {
	for _, p := range sig.Params {
		bytes += 2 * 8 * int64(max(p.Type.Lanes, p.Vector, 1))
	}
	return bytes
}

// The forms of Go's assembly that differ between architectures.
var assemblers = map[string]struct {
	directive string
	size      int
	locate    string // the function at the end of the text, which returns the variable %s and changes only what C allows
}{
	"amd64": {"QUAD", 8, "\tLEAQ ·%s(SB), AX\n\tMOVQ (AX), AX\n\tRET\n"},
	"arm64": {"WORD", 4, "\tMOVD R27, R9\n\tMOVD ·%s(SB), R0\n\tMOVD R9, R27\n\tRET\n"},
}

// assembly returns the images of one architecture, and the table of their entries.
func (u *Unit) assembly(goarch string) string {
	var out strings.Builder
	out.WriteString("#include \"textflag.h\"\n")
	a, table, row := assemblers[goarch], u.own("entries"), len(u.API.Exports)+1
	for i, level := range Levels() {
		if level.goarch != goarch {
			continue
		}
		code, symbol := u.Code[i], u.own(level.Name)+"<>"
		// TOPFRAME stops the profiler, which would take what the code spills for return addresses.
		fmt.Fprintf(&out, "\nTEXT %s(SB), NOSPLIT|NOFRAME|TOPFRAME, $0\n\tPCALIGN $64\n", symbol)
		for line := range slices.Chunk(code.text, 32) {
			var words []string
			for word := range slices.Chunk(line, a.size) {
				value := binary.LittleEndian.Uint64(append(slices.Clone(word), 0, 0, 0, 0))
				words = append(words, fmt.Sprintf("%s $0x%0*x", a.directive, 2*a.size, value))
			}
			fmt.Fprintf(&out, "\t%s\n", strings.Join(words, "; "))
		}
		if code.dataSize > 0 {
			fmt.Fprintf(&out, a.locate, u.own("data"))
		}
		out.WriteString("\n")
		for k, entry := range code.entries {
			fmt.Fprintf(&out, "DATA ·%s+%d(SB)/8, $%s+%d(SB)\n", table, 8*(level.number*row+k), symbol, entry)
		}
	}
	fmt.Fprintf(&out, "\nGLOBL ·%s(SB), NOPTR, $%d\n", table, 8*maxLevels*row)
	return out.String()
}
