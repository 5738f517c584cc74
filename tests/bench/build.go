package main

import (
	"context"
	"fmt"
	"reflect"
	"strings"

	"github.com/goispc/goispc/link"
	"github.com/goispc/goispc/link/jit"
	"github.com/goispc/goispc/opt"
	"github.com/goispc/goispc/tests/call"
	"github.com/goispc/goispc/tests/fenced"
	"github.com/goispc/goispc/tests/harness"
	"github.com/goispc/goispc/tests/kernels"
)

// driverSource returns a loop that calls a kernel on rows of arguments, a word for each, so that the cost of
// entering machine code from Go is paid once for a batch.
func driverSource(name string, args []call.Arg) string {
	var params, values []string
	for _, a := range args {
		if a.Role == call.Returned {
			continue
		}
		word := fmt.Sprintf("row[%d]", len(values))
		switch {
		case a.Role == call.ByValue && a.Kind == reflect.Float32:
			params, values = append(params, "uniform float"), append(values, "floatbits((uniform uint32)"+word+")")
		case a.Role == call.ByValue && a.Kind == reflect.Float64:
			params, values = append(params, "uniform double"), append(values, "doublebits("+word+")")
		default:
			params, values = append(params, "uniform uint64"), append(values, word)
		}
	}
	return fmt.Sprintf(`extern "C" void %[1]s(%[2]s);
export void repeat_calls(const uniform uint64 words[], uniform int count, uniform int times) {
    while (times-- > 0)
        for (const uniform uint64 *uniform row = words; row < words + count; row += %[3]d)
            %[1]s(%[4]s);
}
`, name, strings.Join(params, ", "), len(values), strings.Join(values, ", "))
}

// load compiles a kernel, checks it, and links it with the driver.
func (b *bench) load(k kernels.Kernel, compile harness.Compiler, o opt.Opt) (*jit.Program, error) {
	object, err := compile(b.target, k.Path(), k.Source(), o)
	if err != nil {
		return nil, err
	}
	if err := check(k, object); err != nil {
		return nil, err
	}
	driver, err := harness.Compile(b.target, "driver.ispc", driverSource(k.Name, k.Case(0, 0).Args), opt.Default())
	if err != nil {
		return nil, err
	}
	return jit.Load([]link.Object{{Name: k.Name, Data: object}, {Name: "driver", Data: driver}}, jit.Options{})
}

func check(k kernels.Kernel, object []byte) error {
	m, err := fenced.Load(object)
	if err != nil {
		return err
	}
	defer m.Close()
	for _, n := range append(k.Small, k.Large) {
		if err := k.Case(n, 0).CheckIn(m, k.Name); err != nil {
			return fmt.Errorf("size %d: %w", n, err)
		}
	}
	return nil
}

// An arena holds copies of the arguments outside Go's heap. Each slice starts on a cache line, and at
// another offset in its page than its neighbours, so that loads are not mistaken for recent stores.
type arena struct {
	*jit.Buffer
	words []uint64
}

func newArena(cases []*kernels.Case) (*arena, error) {
	const page, line = 4096, 64
	var offsets []int
	end := 0
	for _, c := range cases {
		for _, a := range c.Args {
			if a.Role == call.ByAddress {
				end = (end+line-1)/line*line + len(offsets)*5%(page/line/4)*line
			}
			offsets = append(offsets, end)
			end += len(a.Bytes)
		}
	}
	buffer, err := jit.NewBuffer(end, page)
	if err != nil {
		return nil, err
	}
	memory := &arena{Buffer: buffer}
	for _, c := range cases {
		for _, a := range c.Args {
			memory.add(a, offsets[0])
			offsets = offsets[1:]
		}
	}
	return memory, nil
}

func (m *arena) add(a call.Arg, offset int) {
	switch a.Role {
	case call.ByAddress:
		copy(m.Bytes[offset:], a.Bytes)
		m.words = append(m.words, uint64(m.Address())+uint64(offset))
	case call.ByValue:
		m.words = append(m.words, a.Bits())
	case call.Returned:
	}
}

// calls returns a contestant that calls a program's kernel on each of the arena's cases.
func (m *arena) calls(p *jit.Program) kernels.Contestant {
	return func(times int) error {
		_, err := p.Call(context.Background(), "repeat_calls", jit.Slice(m.words), jit.Int(len(m.words)), jit.Int(times))
		return err
	}
}
