package fenced

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/goispc/goispc/link"
	"github.com/goispc/goispc/link/jit"
	"github.com/goispc/goispc/tests/call"
)

const (
	// patience ends a call that a miscompiled loop has made endless.
	patience = 20 * time.Second
	// margin is the number of bytes, at the end of a region that has no fence, that must keep their filling.
	margin  = 256
	filling = 0xa5
)

// Load links an object for this machine and maps it into this process.
func Load(object []byte) (call.Module, error) {
	l, err := load(object)
	if err != nil {
		return nil, err
	}
	return module{l}, nil
}

type local struct {
	mu      sync.Mutex
	program *jit.Program
	printed bytes.Buffer
	pens    []*jit.Buffer // whole pages between fences, one for each region, kept from call to call
}

func load(object []byte) (l *local, err error) {
	l = &local{}
	l.program, err = jit.Load([]link.Object{{Name: "test.o", Data: object}}, jit.Options{Stdout: &l.printed})
	return l, err
}

func (l *local) Close() error {
	for _, pen := range l.pens {
		pen.Free()
	}
	l.pens = nil
	return l.program.Close()
}

// A placed region is the kernel's copy, with the margin beside it.
type placed struct{ data, margin []byte }

func (l *local) place(i int, region []byte, afterFence bool) (placed, error) {
	size := len(region)
	if i == len(l.pens) || len(l.pens[i].Bytes) < size+margin {
		pages := 2*size/os.Getpagesize() + 2
		pen, err := jit.NewBuffer(pages*os.Getpagesize(), 1)
		if err != nil {
			return placed{}, err
		}
		if i == len(l.pens) {
			l.pens = append(l.pens, pen)
		} else {
			l.pens[i].Free()
			l.pens[i] = pen
		}
	}
	pen := l.pens[i].Bytes
	p := placed{pen[:size], pen[size:][:margin]}
	if !afterFence {
		p = placed{pen[len(pen)-size:], pen[len(pen)-size-margin:][:margin]}
	}
	copy(p.data, region)
	copy(p.margin, bytes.Repeat([]byte{filling}, margin))
	return p, nil
}

// address returns the address of data[offset], which may be the fence itself: Go would not form that pointer.
func (p placed) address(offset int, afterFence bool) uintptr {
	if afterFence {
		return call.Address(p.margin) - uintptr(len(p.data)-offset)
	}
	return call.Address(p.margin) + margin + uintptr(offset)
}

func (l *local) execute(in *invocation) (err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	afterFence := make([]bool, len(in.Regions))
	for i, a := range in.Args {
		if a.Role == call.ByAddress && a.AfterFence {
			afterFence[in.Places[i].Region] = true
		}
	}
	copies := make([]placed, len(in.Regions))
	for i, region := range in.Regions {
		if copies[i], err = l.place(i, region, afterFence[i]); err != nil {
			return err
		}
	}
	var args []jit.Arg
	for i, a := range in.Args {
		switch at := in.Places[i]; a.Role {
		case call.ByAddress:
			args = append(args, jit.Int(copies[at.Region].address(at.Offset, afterFence[at.Region])))
		case call.ByValue:
			args = append(args, scalar(a))
		case call.Returned:
		}
	}
	err = l.run(in, args)
	for i, c := range copies {
		copy(in.Regions[i], c.data)
		if bytes.Count(c.margin, []byte{filling}) != margin {
			err = errors.Join(err, fmt.Errorf("%s wrote outside a slice of %d bytes", in.Entry, len(c.data)))
		}
	}
	return err
}

func scalar(a call.Arg) jit.Arg {
	if a.IsFloat() {
		return jit.FloatBits(a.Bits())
	}
	return jit.Int(a.Bits())
}

func (l *local) run(in *invocation, args []jit.Arg) error {
	l.printed.Reset()
	watchdog := time.AfterFunc(patience, func() { _ = l.program.Kill() })
	result, err := l.program.Call(context.Background(), in.Entry, args...)
	if !watchdog.Stop() {
		return fmt.Errorf("%s does not return", in.Entry)
	}
	in.Printed = l.printed.String()
	for _, a := range in.Args {
		if a.Role == call.Returned && a.IsFloat() {
			a.SetBits(result.Float)
		} else if a.Role == call.Returned {
			a.SetBits(result.Int)
		}
	}
	return err
}
