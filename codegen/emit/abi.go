package emit

import (
	"fmt"
	"slices"

	"github.com/llir/llvm/ir/enum"
	ltypes "github.com/llir/llvm/ir/types"

	"github.com/goispc/goispc/codegen/emit/ll"
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/targets"
)

// A convention says how the parameters and results of a signature travel.
type convention struct {
	sig *ltypes.FuncType
	// params has an entry for each parameter. That of the room for a returned struct has no
	// parts if the struct goes back in registers, which returned then lists.
	params   []passing
	returned []ll.Type
	// parts and results say which of the parts of all parameters, and of the results, share LLVM's.
	parts, results forms
}

// A passing says how one parameter travels.
type passing struct {
	parts  []ll.Type    // LLVM's parameters
	record *ir.Record   // the struct whose consecutive eight bytes the parts are, if any
	memory ll.Attribute // byval or sret, for a pointer that stands for a struct
}

// The argument registers of System V on x86-64.
const (
	integerRegisters = 6
	floatRegisters   = 8
)

func (m *module) convention(s *ir.Signature) convention {
	var c convention
	var params []ll.Type // those that take registers
	for i, p := range s.Params {
		how := passing{parts: []ll.Type{m.passedType(p.Type)}}
		if i == 0 && s.Returned != nil {
			if c.returned = m.inRegisters(s.Returned); c.returned != nil {
				how.parts = nil
			} else {
				how.memory = inMemory("sret", s.Returned, 1)
			}
		} else if p.Record != nil {
			how = m.passRecord(p.Record, params)
		}
		c.params = append(c.params, how)
		if how.memory == "" || i == 0 && s.Returned != nil {
			params = append(params, how.parts...)
		}
	}
	results := c.returned
	for _, r := range s.Results {
		results = append(results, m.passedType(r.Type))
	}
	c.results = append(make(forms, len(c.returned)), s.Results...)
	var parts []ll.Type
	for i, p := range c.params {
		parts = append(parts, p.parts...)
		c.parts = append(c.parts, slices.Repeat(s.Params[i:i+1], len(p.parts))...)
	}
	c.sig = &ltypes.FuncType{RetType: ll.Tuple(c.results.types(results)...), Params: c.parts.types(parts), Variadic: s.Variadic}
	return c
}

// callingConvention returns LLVM's name for the convention that f asks for, if any.
func callingConvention(f *ir.Func) enum.CallingConv {
	switch {
	case f.Has(ir.RegCall):
		return enum.CallingConvX86RegCall
	case f.Has(ir.VectorCall):
		return enum.CallingConvX86VectorCall
	}
	return enum.CallingConvNone
}

// passedType returns the type in which a t enters and leaves functions, as in ispc.
func (m *module) passedType(t ir.Type) ll.Type {
	switch {
	case t.IsMask():
		return m.maskType(t.Lanes, m.Target.MaskBits)
	case t.Elem == ir.F16:
		return m.shaped(ll.F16, t.Lanes)
	}
	return m.typeOf(t)
}

// extension returns how C widens a small integer, or "". It binds the side that gives
// the value. The side that takes it assumes nothing, since ispc's objects do not widen.
func extension(p ir.Passed) ll.Attribute {
	switch {
	case p.Type.Varying() || p.Vector > 0 || p.Type.Elem >= ir.I32:
		return ""
	case p.Signed && p.Type.Elem != ir.Bool:
		return "signext"
	}
	return "zeroext"
}

func inMemory(how string, r *ir.Record, leastAlign int64) ll.Attribute {
	return ll.Attribute(fmt.Sprintf("%s([%d x i8]) align %d", how, r.Size, max(r.Align, leastAlign)))
}

// passRecord says how a struct travels, after parameters that have taken the given registers.
func (m *module) passRecord(r *ir.Record, taken []ll.Type) passing {
	parts := m.inRegisters(r)
	systemV := m.Target.Arch == targets.X86 && m.Target.OS != targets.Windows
	switch {
	case parts != nil && (!systemV || registersSuffice(taken, parts)):
		return passing{parts: parts, record: r}
	case systemV:
		return passing{parts: []ll.Type{ll.Ptr}, memory: inMemory("byval", r, 8)}
	}
	return passing{parts: []ll.Type{ll.Ptr}}
}

// registersSuffice reports whether System V has registers left for all the parts of a struct.
func registersSuffice(taken, parts []ll.Type) bool {
	count := func(list []ll.Type) (integers, floats int) {
		for _, t := range list {
			if ll.IsFloat(t) || ll.Lanes(t) > 0 {
				floats++
			} else {
				integers++
			}
		}
		return integers, floats
	}
	usedIntegers, usedFloats := count(taken)
	integers, floats := count(parts)
	return integers <= max(integerRegisters-usedIntegers, 0) && floats <= max(floatRegisters-usedFloats, 0)
}

// inRegisters returns the parts in which C passes and returns a struct, or nil if it stays in memory.
func (m *module) inRegisters(r *ir.Record) []ll.Type {
	switch {
	case m.Target.Arch == targets.AArch64:
		return registersAArch64(r)
	case m.Target.OS != targets.Windows:
		return registersSystemV(r)
	case r.Size <= 8 && r.Size&(r.Size-1) == 0:
		return []ll.Type{ll.Int(int(8 * r.Size))}
	}
	return nil
}

// registersSystemV puts each eight bytes in a float register, unless they hold any integer.
func registersSystemV(r *ir.Record) []ll.Type {
	if r.Size > 16 {
		return nil
	}
	var parts []ll.Type
	for _, field := range r.Fields {
		for int64(len(parts)) <= field.Offset/8 {
			parts = append(parts, ll.F64)
		}
		if !field.Elem.IsFloat() {
			parts[field.Offset/8] = ll.I64
		}
	}
	return parts
}

// registersAArch64 puts up to four floats of one type in float registers, and any other small struct in integer ones.
func registersAArch64(r *ir.Record) []ll.Type {
	if n := int64(len(r.Fields)); 1 <= n && n <= 4 {
		e := r.Fields[0].Elem
		mixed := slices.ContainsFunc(r.Fields, func(f ir.Field) bool { return f.Elem != e })
		if e.IsFloat() && !mixed && n*e.Size() == r.Size {
			return []ll.Type{ll.Array([...]ll.Type{ir.F16: ll.F16, ir.F32: ll.F32, ir.F64: ll.F64}[e], n)}
		}
	}
	switch {
	case r.Size > 16:
		return nil
	case r.Align == 16:
		return []ll.Type{ll.Int(128)}
	}
	return []ll.Type{ll.Array(ll.I64, (r.Size+7)/8)}
}
