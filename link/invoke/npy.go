package invoke

import (
	"encoding/binary"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/goispc/goispc/link/signature"
)

const npyMagic, npyExtension = "\x93NUMPY", ".npy"

// npyTypes are NumPy's codes, without the byte order.
var npyTypes = map[signature.Kind]string{
	signature.Bool: "b1", signature.Float16: "f2", signature.Float: "f4", signature.Double: "f8",
	signature.Int8: "i1", signature.Int16: "i2", signature.Int32: "i4", signature.Int64: "i8",
	signature.Uint8: "u1", signature.Uint16: "u2", signature.Uint32: "u4", signature.Uint64: "u8",
}

// NumPy returns v as a .npy file. A struct of numbers of one kind adds a dimension.
func (v Value) NumPy() ([]byte, error) {
	each, kind := composition(v.Type)
	code, ok := npyTypes[kind]
	if !ok {
		return nil, fmt.Errorf("%v is not numbers of one type, so it can only be saved raw", v.Type)
	}
	shape := ""
	for _, n := range v.Shape {
		shape += fmt.Sprint(n, ", ")
	}
	if each > 1 {
		shape += fmt.Sprint(each, ", ")
	}
	header := fmt.Sprintf("{'descr': '<%s', 'fortran_order': False, 'shape': (%s), }", code, strings.TrimSuffix(shape, " "))
	const preamble, alignment = len(npyMagic) + 4, 64
	header += strings.Repeat(" ", -(preamble+len(header)+1)&(alignment-1)) + "\n"
	out := binary.LittleEndian.AppendUint16([]byte(npyMagic+"\x01\x00"), uint16(len(header)))
	out = append(out, header...)
	for s := range v.scalars() {
		out = append(out, s.bytes...)
	}
	return out, nil
}

// An npyFile is a decoded header and the data after it.
type npyFile struct {
	kind               signature.Kind
	bigEndian, fortran bool
	shape              []int
	count              int
	data               []byte
}

var errDamagedNumPy = errors.New("not a NumPy file, or a damaged one")

func splitNumPy(file []byte) (header string, data []byte, err error) {
	const lengthAt = len(npyMagic) + 2
	if len(file) < lengthAt+4 || string(file[:len(npyMagic)]) != npyMagic {
		return "", nil, errDamagedNumPy
	}
	length, rest := int(binary.LittleEndian.Uint32(file[lengthAt:])), file[lengthAt+4:]
	if version := file[len(npyMagic)]; version == 1 {
		length, rest = length&0xffff, file[lengthAt+2:]
	}
	if length > len(rest) {
		return "", nil, errDamagedNumPy
	}
	return string(rest[:length]), rest[length:], nil
}

func parseNumPy(file []byte) (*npyFile, error) {
	header, data, err := splitNumPy(file)
	if err != nil {
		return nil, err
	}
	entry := func(key, value string) []string {
		return regexp.MustCompile(`['"]` + key + `['"]\s*:\s*` + value).FindStringSubmatch(header)
	}
	descr, shape := entry("descr", `['"]([<>|=]?)(\w+)['"]`), entry("shape", `\((.*?),?\s*\)`)
	f := &npyFile{fortran: entry("fortran_order", "True") != nil, shape: []int{1}, count: 1, data: data}
	for kind, code := range npyTypes {
		if descr != nil && descr[2] == code {
			f.kind, f.bigEndian = kind, descr[1] == ">"
		}
	}
	switch {
	case shape == nil:
		return nil, errDamagedNumPy
	case f.kind == "":
		return nil, errors.New("its elements are not plain booleans, integers or floats")
	case shape[1] != "":
		if f.shape, err = parseShape(strings.ReplaceAll(shape[1], "L", ""), ","); err != nil {
			return nil, errDamagedNumPy
		}
	}
	for _, n := range f.shape {
		if n > 0 && f.count > maxArray/n {
			return nil, errTooLarge
		}
		f.count *= n
	}
	if want := f.count * int(f.kind.Size()); len(data) < want {
		return nil, fmt.Errorf("it has %d bytes of data, but its shape needs %d", len(data), want)
	}
	return f, nil
}

// at returns the number that has index i in row-major order. It may be asked for only once.
func (f *npyFile) at(i int) scalar {
	if f.fortran {
		stored := 0
		for _, n := range slices.Backward(f.shape) {
			stored, i = stored*n+i%n, i/n
		}
		i = stored
	}
	size := int(f.kind.Size())
	s := scalar{f.kind, f.data[i*size:][:size]}
	if f.bigEndian {
		slices.Reverse(s.bytes)
	}
	return s
}

func decodeNumPy(elem *signature.Type, file []byte) (Value, error) {
	f, err := parseNumPy(file)
	if err != nil {
		return Value{}, err
	}
	v, err := arrayOfNumbers(elem, f.count)
	if err != nil {
		return v, err
	}
	i := 0
	for s := range v.scalars() {
		if err := s.assign(f.at(i)); err != nil {
			return v, fmt.Errorf("element %d: %w", i, err)
		}
		i++
	}
	if last := len(f.shape) - 1; v.Len() == f.count {
		v.Shape = f.shape
	} else if last > 0 && v.Len()*f.shape[last] == f.count {
		v.Shape = f.shape[:last]
	}
	return v, nil
}
