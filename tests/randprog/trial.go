package randprog

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/goispc/goispc/tests/call"
)

// An Input stands for the arguments of one call.
type Input struct {
	Length  int
	Seed    uint64
	Overlap bool // most pointers to one type point into one buffer
	// AfterFence starts each buffer after inaccessible memory, where it otherwise ends before some.
	AfterFence bool
}

// Inputs returns what a program is run on: lengths up to four gangs and one (for small kernels, each of
// them) and some of a few hundred.
func (p *Program) Inputs(width int) []Input {
	r := rand.New(rand.NewPCG(p.seed, 0))
	var inputs []Input
	add := func(n int, overlap bool) {
		inputs = append(inputs, Input{n, r.Uint64(), overlap && !p.profile.unordered, r.IntN(5) == 0})
	}
	for n := range 4*width + 2 {
		if p.profile.kernel || n <= 1 || n == width || n == 4*width+1 || r.IntN(width) < 2 {
			add(n, r.IntN(3) == 0)
		}
	}
	if p.profile.kernel {
		for i := range 16 {
			add(4*width+r.IntN(min(mostLength-4*width, 2*width<<(i%6))), i%4 > 0)
		}
		add(256, false)
	}
	return inputs
}

// A trial is one call's arguments with the memory that the evaluator has left behind.
type trial struct {
	params []*variable
	// scalars and pointers hold each parameter's value, in one or the other.
	scalars  map[*variable]uint64
	pointers map[*variable]location
}

// try runs the evaluator. It returns nil and the reason if the program is not well defined on this input.
func (p *Program) try(in Input, width int) (t *trial, why undefined) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case undefined:
			t, why = nil, r
		default:
			panic(r)
		}
	}()
	u := p.usage()
	t = &trial{u.parameters(p.entry), map[*variable]uint64{}, map[*variable]location{}}
	ev := &evaluator{width: width, variables: map[*variable]location{}, arguments: map[*variable]bool{}}
	for _, v := range u.globals() {
		copy(ev.allocate(v).store.values, v.table)
	}
	t.bind(ev, in)
	ev.block(p.entry.body, ev.all(), &frame{})
	return t, ""
}

// bind gives each parameter its value, from a stream of its own so that shrinking leaves the values alone.
func (t *trial) bind(ev *evaluator, in Input) {
	shared := map[*element]*store{}
	for _, v := range t.params {
		r := rand.New(rand.NewPCG(in.Seed, v.id))
		if !v.isPointer() {
			t.scalars[v] = v.elem.fields[0].bounds.draw(v.elem.fields[0].kind, r)
			if v.role == length {
				t.scalars[v] = uint64(in.Length)
			}
			ev.define(v, ev.splat(t.scalars[v]), ev.all())
			continue
		}
		buffer, offset := &store{elem: v.elem, lanes: 1, source: r}, 0
		if in.Overlap && r.IntN(4) > 0 {
			if shared[v.elem] == nil {
				shared[v.elem] = buffer
			}
			// The distances at which an overlap test changes its answer lie around whole gangs and whole arrays.
			near := pick(r, 0, ev.width<<r.IntN(4), ev.width<<r.IntN(5), in.Length, r.IntN(in.Length+1)) + r.IntN(5) - 2
			buffer, offset = shared[v.elem], max(near, 0)*r.IntN(2)
			buffer.grow(offset)
		}
		t.pointers[v] = location{buffer, ev.splat(uint64(offset))}
		ev.variables[v], ev.arguments[v] = t.pointers[v], true
	}
}

// layout returns the offsets of an element's fields and its size, by C's rules.
func (e *element) layout() (offsets []int, size int) {
	roundUp := func(n, to int) int { return (n + to - 1) / to * to }
	widest := 1
	for _, f := range e.fields {
		size = roundUp(size, f.kind.size())
		offsets = append(offsets, size)
		size += f.kind.size()
		widest = max(widest, f.kind.size())
	}
	return offsets, roundUp(size, widest)
}

// An image is a buffer as the compiled program sees it.
type image struct {
	elem    *element
	offsets []int
	size    int
	bytes   []byte
}

func newImage(s *store) *image {
	im := &image{elem: s.elem}
	im.offsets, im.size = s.elem.layout()
	im.bytes = make([]byte, s.items()*im.size)
	for i, v := range s.initial {
		k, cell := im.cell(i)
		cell.SetBits(k.stored(v))
	}
	return im
}

// cell returns the kind and the memory of the i-th value, counting each field as one.
func (im *image) cell(i int) (kind, call.Arg) {
	item, f := i/len(im.offsets), i%len(im.offsets)
	k := im.elem.fields[f].kind
	return k, call.Arg{Bytes: im.bytes[item*im.size+im.offsets[f]:][:k.size()]}
}

func (t *trial) arguments(in Input) ([]call.Arg, map[*store]*image) {
	args, images := make([]call.Arg, len(t.params)), map[*store]*image{}
	for i, v := range t.params {
		k := v.elem.fields[0].kind
		args[i].Kind, args[i].AfterFence = kinds[k].goKind, in.AfterFence
		if !v.isPointer() {
			args[i].Bytes = make([]byte, k.size())
			args[i].SetBits(k.stored(t.scalars[v]))
			continue
		}
		l := t.pointers[v]
		if images[l.store] == nil {
			images[l.store] = newImage(l.store)
		}
		im := images[l.store]
		args[i].Role, args[i].Bytes = call.ByAddress, im.bytes[int(l.items[0])*im.size:]
	}
	return args, images
}

// mostShown is the number of values that a report lists for each buffer.
const mostShown = 40

// differences lists the values that a call has left other than the evaluator has. The two zeros count as equal.
func (t *trial) differences(images map[*store]*image) (found []string) {
	for _, v := range t.params {
		l, ok := t.pointers[v]
		if !ok || images[l.store] == nil {
			continue
		}
		for i, want := range l.store.values {
			k, cell := images[l.store].cell(i)
			got := k.loaded(cell.Bits())
			if got == want || k.float() && k.number(got) == k.number(want) || len(found) == mostShown/4 {
				continue
			}
			fields := len(v.elem.fields)
			where := &expr{form: place, v: v, field: i % fields, args: []*expr{integer(i/fields - int(l.items[0]))}}
			found = append(found, fmt.Sprintf("%s is %s, want %s", where, k.format(got), k.format(want)))
		}
		delete(images, l.store)
	}
	return found
}

// describe lists the arguments before the call.
func (t *trial) describe() (lines []string) {
	first := map[*store]*variable{}
	for _, v := range t.params {
		l, ok := t.pointers[v]
		if !ok {
			lines = append(lines, v.name+" = "+v.elem.fields[0].kind.format(t.scalars[v]))
			continue
		}
		fields := len(v.elem.fields)
		var values []string
		for i, x := range l.store.initial[int(l.items[0])*fields:] {
			if i < mostShown {
				values = append(values, v.elem.fields[i%fields].kind.format(x))
			}
		}
		text := fmt.Sprintf("%s[%d] = {%s}", v.name, l.store.items()-int(l.items[0]), strings.Join(values, ", "))
		if other := first[l.store]; other != nil {
			text += fmt.Sprintf(", at %s%+d", other.name, int(l.items[0])-int(t.pointers[other].items[0]))
		} else {
			first[l.store] = v
		}
		lines = append(lines, text)
	}
	return lines
}

// A Failure is a call that went wrong.
type Failure struct {
	Input Input
	// Err is the module's error; it is nil if the call returned and left wrong values.
	Err    error
	report []string
}

// String gives the arguments and what went wrong, a line for each.
func (f *Failure) String() string { return strings.Join(f.report, "\n") }

// Check calls the program in m, which is compiled for gangs of the given width, on each input for which
// it is well defined. It returns the number of such calls and the first that fails, if any does.
func (p *Program) Check(m call.Module, width int, inputs []Input) (calls int, failure *Failure) {
	for _, in := range inputs {
		t, _ := p.try(in, width)
		if t == nil {
			continue
		}
		calls++
		args, images := t.arguments(in)
		if _, err := m.Call(p.Name(), args...); err != nil {
			return calls, &Failure{in, err, append(t.describe(), err.Error())}
		}
		if wrong := t.differences(images); wrong != nil {
			return calls, &Failure{in, nil, append(t.describe(), wrong...)}
		}
	}
	return calls, nil
}
