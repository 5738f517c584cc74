package rt

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"runtime/debug"
	"strconv"
	"strings"
	"unsafe"
)

// assertionMark is in the text that an assertion prints before it aborts. Such text
// is held back, to become the call's error if an abort does follow.
const assertionMark = ": Assertion failed"

func (t *thread) print(f *Frame) (uint64, error) {
	text, err := f.text()
	if err != nil {
		return 0, err
	}
	t.held = text
	if !bytes.Contains(text, []byte(assertionMark)) {
		err = t.writeHeld()
	}
	return uint64(len(text)), err
}

func (t *thread) writeHeld() error {
	if len(t.held) == 0 {
		return nil
	}
	text, w := t.held, t.host.Stdout
	t.held = nil
	if w == nil {
		w = os.Stdout
	}
	t.host.printing.Lock()
	defer t.host.printing.Unlock()
	_, err := w.Write(text)
	return err
}

func (t *thread) abort(f *Frame) error {
	if len(t.held) == 0 {
		return f.failf("aborted")
	}
	failure := f.failf("%s", bytes.TrimSpace(t.held))
	failure.Assertion, t.held = true, nil
	return failure
}

// text returns what a call of printf, puts or putchar prints.
func (f *Frame) text() (text []byte, err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if recover() != nil {
			err = f.failf("print of a string at an invalid address")
		}
	}()
	args := f.varargs()
	switch first := args.integer(); f.service {
	case Putchar:
		return []byte{byte(first)}, nil
	case Puts:
		return []byte(cString(first, -1) + "\n"), nil
	default:
		return args.format(cString(first, -1))
	}
}

// cString reads up to the terminator or, unless it is negative, up to limit bytes.
func cString(address uint64, limit int) string {
	n := 0
	for n != limit && *at[byte](uintptr(address) + uintptr(n)) != 0 {
		n++
	}
	return unsafe.String(at[byte](uintptr(address)), n)
}

// varargs reads the arguments of a variadic call in turn.
type varargs struct {
	frame        *Frame
	ints, floats []uint64 // the registers that are left
	stack        uintptr
}

func (f *Frame) varargs() *varargs {
	return &varargs{f, f.words[FirstInt:][:intRegisters], f.words[FirstFloat:], f.sp}
}

func (a *varargs) next(registers *[]uint64) (word uint64) {
	if len(*registers) > 0 {
		word, *registers = (*registers)[0], (*registers)[1:]
	} else {
		word, a.stack = *at[uint64](a.stack), a.stack+8
	}
	return word
}

func (a *varargs) integer() uint64 { return a.next(&a.ints) }
func (a *varargs) float() float64  { return math.Float64frombits(a.next(&a.floats)) }

// A conversion is one % directive of C's printf.
type conversion struct {
	flags     string
	width     int
	precision int // negative if none is given
	bits      int
	verb      byte
}

func (a *varargs) format(format string) ([]byte, error) {
	var out []byte
	for {
		plain, rest, found := strings.Cut(format, "%")
		if out = append(out, plain...); !found {
			return out, nil
		}
		var c conversion
		c, format = a.parse(rest)
		text, ok := a.convert(c)
		if !ok {
			return nil, a.frame.failf("printf conversion %q is not supported", "%"+rest[:len(rest)-len(format)])
		}
		out = append(out, text...)
	}
}

func (a *varargs) parse(s string) (c conversion, rest string) {
	take := func(set string) (prefix string) {
		n := len(s) - len(strings.TrimLeft(s, set))
		prefix, s = s[:n], s[n:]
		return prefix
	}
	number := func() int {
		if take("*") != "" {
			return int(int32(a.integer()))
		}
		n, _ := strconv.Atoi(take("0123456789")) // no digits mean zero
		return n
	}
	c = conversion{flags: take("-+ #0"), precision: -1, bits: 64}
	if c.width = number(); c.width < 0 {
		c.flags, c.width = c.flags+"-", -c.width
	}
	if take(".") != "" {
		c.precision = number()
	}
	switch take("hljzt") {
	case "":
		c.bits = 32
	case "h":
		c.bits = 16
	case "hh":
		c.bits = 8
	}
	if s != "" {
		c.verb, s = s[0], s[1:]
	}
	return c, s
}

func (a *varargs) convert(c conversion) (text string, ok bool) {
	unused := 64 - c.bits
	switch c.verb {
	case '%':
		return "%", true
	case 'd', 'i':
		return fmt.Sprintf(c.goVerb("-+ 0", 'd'), int64(a.integer())<<unused>>unused), true
	case 'u':
		return fmt.Sprintf(c.goVerb("-0", 'd'), a.integer()<<unused>>unused), true
	case 'x', 'X', 'o':
		return fmt.Sprintf(c.goVerb("-#0", c.verb), a.integer()<<unused>>unused), true
	case 'f', 'e', 'E', 'g', 'G':
		return c.float(a.float()), true
	case 'c':
		return c.pad(string([]byte{byte(a.integer())})), true
	case 's':
		return c.pad(cString(a.integer(), c.precision)), true
	case 'p':
		if p := a.integer(); p != 0 {
			return c.pad("0x" + strconv.FormatUint(p, 16)), true
		}
		return c.pad("(nil)"), true
	}
	return "", false
}

// goVerb spells the conversion for package fmt, with those of its flags that are allowed.
func (c conversion) goVerb(allowed string, verb byte) string {
	s := "%"
	for _, flag := range allowed {
		if strings.ContainsRune(c.flags, flag) {
			s += string(flag)
		}
	}
	if c.width > 0 {
		s += strconv.Itoa(c.width)
	}
	if c.precision >= 0 {
		s += "." + strconv.Itoa(c.precision)
	}
	return s + string(verb)
}

func (c conversion) float(v float64) string {
	if c.precision < 0 {
		c.precision = 6
	}
	text := "inf"
	if math.IsNaN(v) {
		text = "nan"
	} else if !math.IsInf(v, 0) {
		return fmt.Sprintf(c.goVerb("-+ #0", c.verb), v)
	}
	if math.Signbit(v) {
		text = "-" + text
	}
	return c.pad(text)
}

// pad counts bytes, where package fmt counts runes.
func (c conversion) pad(s string) string {
	spaces := strings.Repeat(" ", max(c.width-len(s), 0))
	if strings.Contains(c.flags, "-") {
		return s + spaces
	}
	return spaces + s
}
