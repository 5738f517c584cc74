package invoke

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/goispc/goispc/link/signature"
)

// maxArray limits the bytes of one argument.
const maxArray = 4 << 30

var errTooLarge = errors.New("an array is limited to 4 GiB")

// Parse makes the arguments of f from one word each. A number is itself, and a struct
// a list of its numbers. An array is one of:
//
//	1,2,3     its numbers
//	zeros:N   N elements; N may be a shape, such as 480x640
//	iota:N    0, 1, 2, ...
//	rand:N    floats in [0, 1) and integers in [0, 100), the same in every run
//	@FILE     a NumPy file, or else raw bytes
//	null      no array
func Parse(f *signature.Function, words []string) ([]Value, error) {
	if len(words) != len(f.Params) {
		return nil, fmt.Errorf("%v takes %s, but got %d", f, plural(len(f.Params), "argument"), len(words))
	}
	values := make([]Value, len(words))
	for i, p := range f.Params {
		v, err := parseArgument(p.Type, words[i], uint64(i))
		if err != nil {
			return nil, fmt.Errorf("argument %d (%v): %w", i+1, p, err)
		}
		v.Name = cmp.Or(p.Name, fmt.Sprint("arg", i+1))
		values[i] = v
	}
	return values, nil
}

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

func parseArgument(t *signature.Type, word string, seed uint64) (Value, error) {
	if t.Kind != signature.Pointer {
		v, err := parseList(t, word)
		if v.Shape = nil; err == nil && v.Len() != 1 {
			err = fmt.Errorf("%q is not one %v", word, t)
		}
		return v, err
	}
	elem := cmp.Or(t.Elem, signature.Scalar(signature.Uint8))
	if path, ok := strings.CutPrefix(word, "@"); ok {
		return readFile(elem, path)
	}
	if form, shape, ok := strings.Cut(word, ":"); ok {
		return generate(elem, form, shape, seed)
	}
	if word == "null" {
		return Value{Type: t, Bytes: make([]byte, t.Size)}, nil
	}
	return parseList(elem, word)
}

// newArray returns a zeroed array.
func newArray(elem *signature.Type, shape ...int) (Value, error) {
	size := elem.Size
	for _, n := range shape {
		if n > 0 && size > maxArray/int64(n) {
			return Value{}, errTooLarge
		}
		size *= int64(n)
	}
	return Value{Type: elem, Shape: shape, Bytes: make([]byte, size)}, nil
}

// arrayOfNumbers returns a zeroed array that holds so many numbers.
func arrayOfNumbers(elem *signature.Type, numbers int) (Value, error) {
	if elem.Size > maxArray {
		return Value{}, errTooLarge
	}
	each, _ := composition(elem)
	if each == 0 || numbers%each != 0 {
		return Value{}, fmt.Errorf("got %s, but each %v has %d", plural(numbers, "number"), elem, each)
	}
	return newArray(elem, numbers/each)
}

func parseList(elem *signature.Type, word string) (Value, error) {
	numbers := strings.Split(word, ",")
	v, err := arrayOfNumbers(elem, len(numbers))
	if err != nil {
		return v, err
	}
	for s := range v.scalars() {
		if err := s.parse(numbers[0]); err != nil {
			return v, err
		}
		numbers = numbers[1:]
	}
	return v, nil
}

func parseShape(text, separator string) (shape []int, err error) {
	for dimension := range strings.SplitSeq(text, separator) {
		n, err := strconv.ParseUint(strings.TrimSpace(dimension), 10, 63)
		if err != nil {
			return nil, fmt.Errorf("%q is not a length, or a shape such as 480x640", text)
		}
		shape = append(shape, int(n))
	}
	return shape, nil
}

func generate(elem *signature.Type, form, size string, seed uint64) (Value, error) {
	var count uint64
	random := rand.New(rand.NewPCG(seed, 0))
	fill, known := map[string]func(scalar){
		"zeros": nil,
		"iota":  func(s scalar) { s.setCount(count); count++ },
		"rand":  func(s scalar) { s.randomize(random) },
	}[form]
	if !known {
		return Value{}, fmt.Errorf("%q is not zeros, iota or rand", form)
	}
	shape, err := parseShape(size, "x")
	if err != nil {
		return Value{}, err
	}
	v, err := newArray(elem, shape...)
	if err == nil && fill != nil {
		for s := range v.scalars() {
			fill(s)
		}
	}
	return v, err
}

// significands are the bits of precision of the floating-point kinds.
var significands = map[signature.Kind]int{signature.Float16: 11, signature.Float: 24, signature.Double: 53}

// randomize draws only floats that s holds exactly, so that none rounds up to 1.
func (s scalar) randomize(random *rand.Rand) {
	if bits, ok := significands[s.kind]; ok {
		s.setFloat(math.Ldexp(float64(random.Uint64()>>(64-bits)), -bits))
	} else {
		s.setCount(random.Uint64N(100))
	}
}
