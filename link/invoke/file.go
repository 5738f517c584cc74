package invoke

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/goispc/goispc/link/signature"
)

// File returns v as the contents of a file: for NumPy if the path ends in .npy, and otherwise raw.
func (v Value) File(path string) ([]byte, error) {
	if extension(path) == npyExtension {
		return v.NumPy()
	}
	return v.Bytes, checkRaw(v.Type, path)
}

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// otherFormats are extensions which say that a file is not raw numbers.
var otherFormats = strings.Fields(".csv .tsv .txt .json .xlsx .npz .mat .h5 .gz .zip .png .jpg .jpeg .wav")

// checkRaw refuses to take a file of another format for raw elements, unless those are bytes.
func checkRaw(elem *signature.Type, path string) error {
	if elem.Size > 1 && slices.Contains(otherFormats, extension(path)) {
		return fmt.Errorf("a %s file does not hold raw %v; use a .npy file, or a name such as .raw for little-endian elements", extension(path), elem)
	}
	return nil
}

func readFile(elem *signature.Type, path string) (Value, error) {
	data, err := readLimited(path)
	if err != nil {
		return Value{}, err
	}
	v := Value{Type: elem, Shape: []int{len(data) / int(elem.Size)}, Bytes: data}
	if bytes.HasPrefix(data, []byte(npyMagic)) || extension(path) == npyExtension {
		v, err = decodeNumPy(elem, data)
	} else if err = checkRaw(elem, path); err == nil && len(data)%int(elem.Size) != 0 {
		err = fmt.Errorf("its %d bytes are not a whole number of %v, which takes %d", len(data), elem, elem.Size)
	}
	if err != nil {
		return Value{}, fmt.Errorf("%s: %w", path, err)
	}
	return v, nil
}

// readLimited refuses a large file at once, and stops on a stream without an end.
func readLimited(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() > maxArray {
		return nil, errTooLarge
	}
	data, err := io.ReadAll(io.LimitReader(file, maxArray+1))
	if len(data) > maxArray {
		return nil, errTooLarge
	}
	return data, err
}
