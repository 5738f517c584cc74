package invoke_test

import (
	"bytes"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/goispc/goispc/link/invoke"
	"github.com/goispc/goispc/link/signature"
)

var (
	float = signature.Scalar(signature.Float)
	int16 = signature.Scalar(signature.Int16)
	uint8 = signature.Scalar(signature.Uint8)
	point = &signature.Type{Kind: signature.Struct, Name: "P", Size: 8, Align: 4, Fields: []signature.Field{
		{Name: "id", Type: uint8}, {Name: "x", Offset: 4, Type: float},
	}}
)

func arrayOf(elem *signature.Type) *signature.Type {
	t := signature.Scalar(signature.Pointer)
	t.Elem = elem
	return t
}

func parse(t *signature.Type, word string) (invoke.Value, error) {
	values, err := invoke.Parse(&signature.Function{Name: "f", Params: []signature.Field{{Name: "a", Type: t}}}, []string{word})
	if err != nil {
		return invoke.Value{}, err
	}
	return values[0], nil
}

// file returns the argument that names a new file.
func file(t *testing.T, name, contents string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(contents), 0o600); err != nil {
		t.Fatal(err)
	}
	return "@" + path
}

func npy(descr, order, shape, data string) string {
	header := fmt.Sprintf("{'descr': '%s', 'fortran_order': %s, 'shape': %s, }\n", descr, order, shape)
	return "\x93NUMPY\x01\x00" + string([]byte{byte(len(header)), 0}) + header + data
}

func TestParse(t *testing.T) {
	for _, c := range []struct {
		typ        *signature.Type
		word, want string // the value, or the end of the error
	}{
		{int16, "-010", "-10"},
		{int16, "0x10", "16"},
		{int16, "40000", "40000 is out of the range of int16"},
		{int16, "1.5", `"1.5" is not a valid int16`},
		{int16, "1,2", `"1,2" is not one int16`},
		{float, "0.1", "0.1"},
		{float, "1e39", "out of the range of float"},
		{signature.Scalar(signature.Float16), "1e5", "out of the range of float16"},
		{signature.Scalar(signature.Uint64), "18446744073709551615", "18446744073709551615"},
		{signature.Scalar(signature.Bool), "true", "true"},
		{point, "1,2.5", "{id: 1, x: 2.5}"},
		{arrayOf(float), "1, -2,inf", "[1, -2, +Inf]"},
		{arrayOf(float), "zeros:0", "[]"},
		{arrayOf(float), "null", "0x0"},
		{arrayOf(float), "ones:3", `"ones" is not zeros, iota or rand`},
		{arrayOf(float), "zeros:-1", "such as 480x640"},
		{arrayOf(float), "zeros:4294967296x4294967296", "limited to 4 GiB"},
		{arrayOf(uint8), "iota:2x200", "7, ... 384 more ..., 136, 137, 138, 139, 140, 141, 142, 143]"},
		{arrayOf(point), "iota:2", "[{id: 0, x: 1}, {id: 2, x: 3}]"},
		{arrayOf(point), "1,2,3", "got 3 numbers, but each struct P has 2"},
		{arrayOf(nil), "1,2", "[1, 2]"},
		{arrayOf(int16), file(t, "raw", "\x01\x00\xff\xff"), "[1, -1]"},
		{arrayOf(int16), file(t, "raw", "abc"), "not a whole number of int16, which takes 2"},
		{arrayOf(float), file(t, "a.CSV", "1,2,3,4\n"), "a .csv file does not hold raw float; use a .npy file, or a name such as .raw for little-endian elements"},
		{arrayOf(uint8), file(t, "a.txt", "a\n"), "[97, 10]"},
		{arrayOf(int16), file(t, "a.npy", "abcd"), "not a NumPy file, or a damaged one"},
		{arrayOf(int16), file(t, "a.npy", npy("|u1", "True", "(2, 3)", "\x01\x04\x02\x05\x03\x06")), "[1, 2, 3, 4, 5, 6]"},
		{arrayOf(float), file(t, "a.npy", npy(">i2", "False", "(2,)", "\x01\x00\xff\xfe")), "[256, -2]"},
		{arrayOf(int16), file(t, "a.npy", npy("<f4", "False", "()", "\x00\x00\x00\x3f")), `element 0: "0.5" is not a valid int16`},
		{arrayOf(int16), file(t, "a.npy", npy("<i2", "False", "(2,)", "ab")), "its shape needs 4"},
		{arrayOf(float), file(t, "a.npy", npy("<f8", "False", "()", "\x00\x00\x00\x00\x00\x00\xf0\x47")), "is out of the range of float"},
		{arrayOf(float), file(t, "a.npy", npy("<c8", "False", "(0,)", "")), "not plain booleans, integers or floats"},
	} {
		v, err := parse(c.typ, c.word)
		got := fmt.Sprint(err)
		if err == nil {
			got = v.String()
		}
		if !strings.HasSuffix(got, c.want) {
			t.Errorf("%v %s: got %s, want %s", c.typ, c.word, got, c.want)
		}
	}
}

func TestRandomArraysRoundTripThroughNumPy(t *testing.T) {
	v, _ := parse(arrayOf(float), "rand:30x7")
	again, _ := parse(arrayOf(float), "rand:30x7")
	encoded, err := v.NumPy()
	if err != nil {
		t.Fatal(err)
	}
	back, err := parse(arrayOf(float), file(t, "a.npy", string(encoded)))
	if err != nil || !bytes.Equal(back.Bytes, again.Bytes) || fmt.Sprint(back.Shape) != "[30 7]" || (len(encoded)-len(v.Bytes))%64 != 0 {
		t.Errorf("read back %v of shape %v, %v", back, back.Shape, err)
	}
	sum := 0.0
	for _, x := range v.Numbers() {
		sum += x
	}
	if mean := sum / float64(v.Len()); mean < 0.4 || mean > 0.6 {
		t.Errorf("the mean is %v", mean)
	}
}

func TestImage(t *testing.T) {
	for _, c := range []struct {
		elem  *signature.Type
		word  string
		shape []int
		want  string
	}{
		{uint8, "3,9", []int{1, 2}, "[3 9]"},
		{float, "0.5,nan", []int{2, 1}, "[128 0]"},
		{int16, "-10,0,40", []int{1, 3}, "[0 51 255]"},
		{float, "1,0,0,0,0,1", []int{1, 2, 3}, "[255 0 0 255 0 0 255 255]"},
		{float, "1,2", []int{2}, "a is not a picture; give it a shape, as in zeros:480x640"},
		{point, "1,2", []int{1, 1}, "a has 2 numbers for each pixel, and not 1, 3 or 4"},
	} {
		v, _ := parse(arrayOf(c.elem), c.word)
		v.Shape = c.shape
		picture, err := v.Image()
		got := fmt.Sprint(err)
		switch p := picture.(type) {
		case *image.Gray:
			got = fmt.Sprintf("%d", p.Pix)
		case *image.NRGBA:
			got = fmt.Sprintf("%d", p.Pix)
		}
		if got != c.want {
			t.Errorf("%s: got %s, want %s", c.word, got, c.want)
		}
	}
}
