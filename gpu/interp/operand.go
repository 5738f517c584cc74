package interp

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

type file uint8

const (
	noFile file = iota // a constant, or null or off, which read as zero
	scalarFile
	vectorFile
)

// An operand is a register range or a constant, with the modifiers that apply to it.
type operand struct {
	file     file
	register int
	words    int
	constant uint64
	kind     kind

	part     part // the bits of the register that are used; all of them if part.bits is 0
	rest     rest
	abs, neg bool
}

type part struct{ shift, bits uint }

var lowHalf, highHalf = part{0, 16}, part{16, 16}

// rest says what stands in the bits outside an operand's part.
type rest uint8

const (
	restZero rest = iota
	restSign
	restKept // of a destination
)

var namedRegisters = map[string]struct{ register, words int }{
	"vcc": {regVCC, 2}, "vcc_lo": {regVCC, 1}, "vcc_hi": {regVCC + 1, 1},
	"exec": {regExec, 2}, "exec_lo": {regExec, 1}, "exec_hi": {regExec + 1, 1},
	"m0": {regM0, 1}, "scc": {regSCC, 1}, "src_scc": {regSCC, 1},
	"flat_scratch": {regFlatScratch, 2}, "flat_scratch_lo": {regFlatScratch, 1}, "flat_scratch_hi": {regFlatScratch + 1, 1},
}

var registerFiles = map[string]struct {
	file         file
	first, count int
}{
	"s": {scalarFile, 0, regVCC}, "ttmp": {scalarFile, regTrap, 16},
	"v": {vectorFile, 0, accumulators}, "a": {vectorFile, accumulators, vectorCount - accumulators},
}

// parseOperand reads an operand such as -|v3.h|, s[4:5] or 0.5. The kind gives a constant its bits.
func parseOperand(text string, k kind) (operand, error) {
	o := operand{kind: k}
	if o.parseConstant(text) {
		return o, nil
	}
	for _, wrapper := range []struct {
		open, close string
		apply       func()
	}{
		{"-", "", func() { o.neg = true }},
		{"neg(", ")", func() { o.neg = true }},
		{"|", "|", func() { o.abs = true }},
		{"sext(", ")", func() { o.rest = restSign }},
		{"lit(", ")", func() {}},
		{"", ".l", func() { o.part = lowHalf }},
		{"", ".h", func() { o.part = highHalf }},
	} {
		if strings.HasPrefix(text, wrapper.open) && strings.HasSuffix(text, wrapper.close) {
			text = strings.TrimSuffix(strings.TrimPrefix(text, wrapper.open), wrapper.close)
			wrapper.apply()
		}
	}
	if text == "null" || text == "off" || o.parseRegister(text) || o.parseConstant(text) {
		return o, nil
	}
	return o, fmt.Errorf("unknown operand %q", text)
}

func (o *operand) parseRegister(text string) bool {
	if r, ok := namedRegisters[text]; ok {
		o.file, o.register, o.words = scalarFile, r.register, r.words
		return true
	}
	numbers := strings.TrimLeft(text, "stmpva")
	f, ok := registerFiles[strings.TrimSuffix(text, numbers)]
	from, to, isRange := strings.Cut(strings.Trim(numbers, "[]"), ":")
	if !isRange {
		to = from
	}
	first, err1 := strconv.Atoi(from)
	last, err2 := strconv.Atoi(to)
	if !ok || err1 != nil || err2 != nil || first < 0 || last < first || last >= f.count {
		return false
	}
	o.file, o.register, o.words = f.file, f.first+first, last-first+1
	return true
}

func (o *operand) parseConstant(text string) bool {
	if n, err := strconv.ParseInt(text, 0, 64); err == nil {
		o.constant = uint64(n)
		// A literal has 32 bits: the high ones of a double, the low ones of an integer.
		switch literal := strings.HasPrefix(text, "0x") && n <= math.MaxUint32; {
		case literal && o.kind == f64:
			o.constant <<= 32
		case literal && o.kind == i64:
			o.constant = signExtend(o.constant, 32)
		}
		return true
	}
	if n, err := strconv.ParseUint(text, 0, 64); err == nil {
		o.constant = n
		return true
	}
	x, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return false
	}
	width := o.kind.bits
	if width == 24 {
		width = 32
	}
	o.constant = kind{'f', width}.narrow(math.Float64bits(x))
	return true
}

// value turns the raw bits of a source into what an operation sees.
func (o *operand) value(raw uint64) uint64 {
	if o.part.bits != 0 {
		raw = raw >> o.part.shift & ones(o.part.bits)
		if o.rest == restSign {
			raw = signExtend(raw, o.part.bits)
		}
	}
	if o.abs {
		raw &^= 1 << (o.kind.bits - 1)
	}
	if o.neg {
		raw ^= 1 << (o.kind.bits - 1)
	}
	return o.kind.widen(raw)
}

// insert returns what a destination register holds once v has been written over old.
func (o *operand) insert(old uint32, v uint64) uint32 {
	if o.part.bits == 0 {
		return uint32(v)
	}
	mask := ones(o.part.bits)
	switch o.rest {
	case restSign:
		return uint32(signExtend(v, o.part.bits) << o.part.shift)
	case restKept:
		return old&^uint32(mask<<o.part.shift) | uint32(v&mask<<o.part.shift)
	}
	return uint32(v & mask << o.part.shift)
}
