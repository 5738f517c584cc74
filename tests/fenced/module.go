package fenced

import (
	"slices"

	"github.com/goispc/goispc/tests/call"
)

// An invocation is a call and then its outcome, in a form that can travel to another process.
type invocation struct {
	Entry string
	// Args holds no slice's bytes: those are in Regions.
	Args    []call.Arg
	Places  []call.Place
	Regions [][]byte
	Printed string
}

// An executor carries out an invocation in place.
type executor interface {
	execute(*invocation) error
	Close() error
}

// A module is the call.Module of an executor.
type module struct{ executor }

func (m module) Call(entry string, args ...call.Arg) (string, error) {
	regions, places := call.Regions(args)
	in := &invocation{Entry: entry, Args: slices.Clone(args), Places: places, Regions: slices.Clone(regions)}
	for i, a := range args {
		if a.Role == call.ByAddress {
			in.Args[i].Bytes = nil
		}
	}
	err := m.execute(in)
	for i, r := range regions {
		copy(r, in.Regions[i])
	}
	for i, a := range args {
		if a.Role == call.Returned {
			copy(a.Bytes, in.Args[i].Bytes)
		}
	}
	return in.Printed, err
}
