package fenced

import (
	"io"
	"slices"

	"github.com/goispc/goispc/tests/call"
)

// A Runner calls a function that is part of its own program, and returns what that printed.
type Runner func(entry string, args []call.Arg) (printed string, err error)

// ServeFunctions is Serve for a Runner, which stands for whatever object is loaded. Each slice runs to the end of its region.
func ServeFunctions(r io.Reader, w io.Writer, run Runner) error {
	return serve(r, w, func([]byte) (executor, error) { return &functions{run: run}, nil })
}

type functions struct {
	pens local
	run  Runner
}

func (*functions) Close() error { return nil }

func (f *functions) execute(in *invocation) (err error) {
	copies := make([]placed, len(in.Regions))
	for i, region := range in.Regions {
		if copies[i], err = f.pens.place(i, region, slices.ContainsFunc(in.Args, func(a call.Arg) bool { return a.AfterFence })); err != nil {
			return err
		}
	}
	args := slices.Clone(in.Args)
	for i, at := range in.Places {
		if args[i].Role == call.ByAddress {
			args[i].Bytes = copies[at.Region].data[at.Offset:]
		}
	}
	in.Printed, err = f.run(in.Entry, args)
	for i, c := range copies {
		copy(in.Regions[i], c.data)
	}
	return err
}
