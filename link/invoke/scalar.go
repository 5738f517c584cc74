package invoke

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/x448/float16"

	"github.com/goispc/goispc/link/signature"
)

// A scalar is a view of one number in memory.
type scalar struct {
	kind  signature.Kind
	bytes []byte
}

func (s scalar) bits() uint64 {
	var word [8]byte
	copy(word[:], s.bytes)
	return binary.LittleEndian.Uint64(word[:])
}

func (s scalar) setBits(bits uint64) {
	var word [8]byte
	binary.LittleEndian.PutUint64(word[:], bits)
	copy(s.bytes, word[:])
}

func (s scalar) width() int { return 8 * len(s.bytes) }

func (s scalar) signed() int64 {
	unused := 64 - s.width()
	return int64(s.bits()<<unused) >> unused
}

func (s scalar) float() float64 {
	switch {
	case s.kind == signature.Float16:
		return float64(float16.Frombits(uint16(s.bits())).Float32())
	case s.kind == signature.Float:
		return float64(math.Float32frombits(uint32(s.bits())))
	case s.kind == signature.Double:
		return math.Float64frombits(s.bits())
	case s.kind.IsSigned():
		return float64(s.signed())
	}
	return float64(s.bits())
}

// setFloat rounds v to a floating-point scalar.
func (s scalar) setFloat(v float64) {
	switch s.kind {
	case signature.Float16:
		s.setBits(uint64(float16.Fromfloat32(float32(v)).Bits()))
	case signature.Float:
		s.setBits(uint64(math.Float32bits(float32(v))))
	default:
		s.setBits(math.Float64bits(v))
	}
}

// setCount stores n, wrapping around in an integer. A pointer stays null.
func (s scalar) setCount(n uint64) {
	switch {
	case s.kind.IsFloat():
		s.setFloat(float64(n))
	case s.kind == signature.Bool:
		s.setBits(n & 1)
	case s.kind != signature.Pointer:
		s.setBits(n)
	}
}

func (s scalar) String() string {
	switch {
	case s.kind.IsFloat():
		v, format := s.float(), byte('g')
		if size := math.Abs(v); size >= 1 && size < 1e16 {
			format = 'f'
		}
		return strconv.FormatFloat(v, format, -1, max(s.width(), 32))
	case s.kind.IsSigned():
		return strconv.FormatInt(s.signed(), 10)
	case s.kind == signature.Bool:
		return strconv.FormatBool(s.bits() != 0)
	case s.kind == signature.Pointer:
		return fmt.Sprintf("%#x", s.bits())
	}
	return strconv.FormatUint(s.bits(), 10)
}

// parse stores the number that text spells. An integer must be exact and in range.
func (s scalar) parse(text string) error {
	text = strings.TrimSpace(text)
	switch err := s.convert(text); {
	case errors.Is(err, strconv.ErrRange):
		return s.outOfRange(text)
	case err != nil:
		return fmt.Errorf("%q is not a valid %s", text, s.kind)
	}
	return nil
}

func (s scalar) outOfRange(text string) error {
	return fmt.Errorf("%s is out of the range of %s", text, s.kind)
}

func (s scalar) convert(text string) error {
	base := 10 // a leading zero does not mean octal
	if strings.ContainsAny(text, "xXbB") {
		base = 0
	}
	switch {
	case s.kind.IsFloat():
		v, err := strconv.ParseFloat(text, max(s.width(), 32))
		if s.setFloat(v); math.IsInf(s.float(), 0) && !math.IsInf(v, 0) {
			return strconv.ErrRange
		}
		return err
	case s.kind.IsSigned():
		v, err := strconv.ParseInt(text, base, s.width())
		s.setBits(uint64(v))
		return err
	case s.kind == signature.Bool:
		v, err := strconv.ParseBool(text)
		if v {
			s.setBits(1)
		}
		return err
	}
	v, err := strconv.ParseUint(text, base, s.width())
	s.setBits(v)
	return err
}

// assign converts from another kind, rounding only to a floating-point one.
func (s scalar) assign(from scalar) error {
	switch {
	case s.kind == from.kind:
		copy(s.bytes, from.bytes)
	case s.kind.IsFloat():
		if s.setFloat(from.float()); finite(from.float()) && !finite(s.float()) {
			return s.outOfRange(from.String())
		}
	case from.kind.IsFloat() || from.kind == signature.Bool:
		return s.parse(strconv.FormatFloat(from.float()+0, 'f', -1, 64))
	default:
		return s.parse(from.String())
	}
	return nil
}
