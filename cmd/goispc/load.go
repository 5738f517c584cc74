package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/goispc/goispc"
	"github.com/goispc/goispc/link"
	"github.com/goispc/goispc/link/signature"
)

// loadFlags are the flags of every command that calls a kernel in this process.
type loadFlags struct {
	flags            *pflag.FlagSet
	entry, signature string
	with             goispc.LoadOptions
}

func addLoadFlags(flags *pflag.FlagSet) *loadFlags {
	f := &loadFlags{flags: flags}
	flags.StringVar(&f.entry, "entry", "", "call the function with this `name` (default: the only export)")
	flags.StringVar(&f.signature, "signature", "", "the entry's `type`, if another compiler made it, as in 'uniform int(uniform float[], uniform int)'")
	flags.StringArrayVar(&f.with.Libraries, "dylib", nil, "take undefined symbols from this shared `library`")
	flags.IntVar(&f.with.Threads, "threads", 0, "run at most this `number` of tasks at once (default: one for each processor)")
	return f
}

// split divides the arguments into the files and, after "--", the kernel's own.
func (f *loadFlags) split(args []string) (files, words []string, err error) {
	files = args
	if dash := f.flags.ArgsLenAtDash(); dash >= 0 {
		files, words = args[:dash], args[dash:]
	}
	switch {
	case len(files) == 0:
		err = errors.New("no input file")
	case f.with.Threads < 0 || f.with.Threads > maxThreads:
		err = fmt.Errorf("--threads must be from 1 to %d", maxThreads)
	}
	return files, words, err
}

const maxThreads = 4096

// inputs are the objects of a run, and what it took to get them.
type inputs struct {
	objects []link.Object
	files   []string // everything that was read
	phases  []goispc.Phase
}

// sourceExtensions tell sources from objects. Standard input, "-", is a source.
var sourceExtensions = []string{".ispc", ".isph", ".ispi"}

func isSource(file string) bool {
	return file == "-" || slices.Contains(sourceExtensions, strings.ToLower(filepath.Ext(file)))
}

// readInputs compiles the sources among the files.
func readInputs(ctx context.Context, t *terminal, files []string, options goispc.Options) (*inputs, error) {
	in := &inputs{files: slices.Clone(files)}
	for _, file := range files {
		if !isSource(file) {
			data, err := readObject(file)
			if err != nil {
				return nil, err
			}
			in.objects = append(in.objects, link.Object{Name: file, Data: data})
			continue
		}
		result, err := t.compile(ctx, file, options.ForLoading())
		if err != nil {
			return nil, err
		}
		in.objects, in.files = append(in.objects, result.Objects(file)...), append(in.files, result.Dependencies...)
		for _, a := range result.Artifacts {
			in.phases = append(in.phases, a.Phases...)
		}
	}
	return in, nil
}

func readObject(file string) ([]byte, error) {
	info, err := os.Stat(file)
	switch {
	case err != nil && filepath.Ext(file) != ".o":
		return nil, fmt.Errorf("%w; the arguments of a kernel go after --", err)
	case err == nil && (info.Size() > 2<<30 || info.Mode()&os.ModeDevice != 0):
		return nil, fmt.Errorf("%s is not an object file of up to 2 GiB", file)
	}
	return os.ReadFile(file)
}

// function returns the signature of the function to call.
func (f *loadFlags) function(ctx context.Context, m *goispc.Module) (*signature.Function, error) {
	name, err := f.entryName(m)
	if err == nil && f.signature != "" {
		err = m.Declare(ctx, name, f.signature)
	}
	if err != nil {
		return nil, err
	}
	function, err := m.Export(name)
	if errors.Is(err, goispc.ErrNoSignature) {
		err = fmt.Errorf("%w; give one, as in --signature 'uniform int(uniform float[], uniform int)'", err)
	}
	return function, err
}

// entryName falls back on the objects' symbols, of which those that ispc or C++ has mangled are not for C.
func (f *loadFlags) entryName(m *goispc.Module) (string, error) {
	if f.entry != "" {
		return f.entry, nil
	}
	var names []string
	for _, export := range m.Exports() {
		names = append(names, export.Name)
	}
	if len(names) == 0 && m.Program() != nil {
		for _, s := range m.Program().Image().Symbols {
			if s.Function && s.Global && !s.Supplied && !strings.Contains(s.Name, "___") && !strings.HasPrefix(s.Name, "_Z") {
				names = append(names, s.Name)
			}
		}
	}
	return onlyEntry(names)
}

func onlyEntry(names []string) (string, error) {
	switch len(names) {
	case 0:
		return "", errors.New(`there is no function to call; mark one "export"`)
	case 1:
		return names[0], nil
	}
	return "", fmt.Errorf("choose a function with --entry: %s", strings.Join(names, ", "))
}
