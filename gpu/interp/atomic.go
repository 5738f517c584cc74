package interp

import (
	"cmp"
	"encoding/binary"
	"strings"
)

// parseAtomic decodes an atomic update. Its mnemonic ends in an operation and a type, such as min_i64,
// which older chips spell smin_x2.
func (a *access) parseAtomic(s *statement, text string) {
	name, k := atomicType(text)
	combine := atomicFunction(name, k)
	if combine == nil {
		s.fail(errUnknown)
	}
	if withoutResult := map[string]int{"global": 3, "flat": 2}; len(s.operands) > withoutResult[a.space] {
		a.dst = s.operand(u32)
	}
	a.parseAddress(s, func() { a.data = s.operand(u32) })
	a.size = int(k.bits / 8)
	a.update = func(memory, data []byte) {
		x := in{a: k.widen(loadUint(memory)), b: k.widen(loadUint(data)), c: k.widen(loadUint(data[a.size:]))}
		copy(memory, binary.LittleEndian.AppendUint64(nil, k.narrow(combine(x))))
	}
}

func atomicType(text string) (name string, k kind) {
	name, suffix, _ := strings.Cut(text, "_")
	k = u32
	if suffix == "x2" || strings.HasSuffix(suffix, "64") {
		k = u64
	}
	switch name {
	case "smin", "smax":
		return name[1:], kind{'i', k.bits}
	case "umin", "umax":
		return name[1:], k
	case "fmin", "fmax":
		return name[1:], kind{'f', k.bits}
	}
	if suffix != "" && (suffix[0] == 'i' || suffix[0] == 'f') {
		k.class = suffix[0]
	}
	return name, k
}

// atomicFunction returns the new contents of memory, of the old (a) and the data (b and c); nil if there is no such atomic.
func atomicFunction(name string, k kind) func(in) uint64 {
	if k.class == 'f' {
		return cmp.Or(operations()["v_"+name+"_"+k.String()], &operation{}).value
	}
	pick := func(second bool, x in) uint64 { return [2]uint64{x.a, x.b}[bit(second)] }
	return map[string]func(in) uint64{
		"add":     func(x in) uint64 { return x.a + x.b },
		"sub":     func(x in) uint64 { return x.a - x.b },
		"swap":    func(x in) uint64 { return x.b },
		"min":     func(x in) uint64 { return pick(k.compare(x) == greater, x) },
		"max":     func(x in) uint64 { return pick(k.compare(x) == less, x) },
		"cmpswap": func(x in) uint64 { return pick(x.a == x.c, x) },
		"and":     logic["and"],
		"or":      logic["or"],
		"xor":     logic["xor"],
	}[name]
}
