package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/spf13/pflag"

	"github.com/goispc/goispc"
	"github.com/goispc/goispc/codegen/gopkg"
)

// A genCommand holds the flags of goispc gen.
type genCommand struct {
	compiler *compilerFlags
	p        goispc.PackageOptions
	out      string
	diff     bool
}

func setupGen(flags *pflag.FlagSet) action {
	c := &genCommand{}
	flags.StringVar(&c.p.Name, "package", "", "the package's `name` (default: that of the file which go generate is reading)")
	flags.StringVar(&c.out, "out", ".", "write the package in this `directory`")
	flags.BoolVar(&c.p.Unchecked, "unchecked", false, "leave out all bounds checks")
	flags.BoolVar(&c.diff, "diff", false, "write nothing; print what is out of date, and fail if anything is")
	c.compiler = addCompilerFlags(flags)
	return c.run
}

func (c *genCommand) run(ctx context.Context, t *terminal, files []string) error {
	options, err := c.options(files)
	if err != nil {
		return err
	}
	var sources []goispc.Source
	for _, file := range files {
		path, err := filepath.Rel(realPath(c.out), filepath.Join(realPath(filepath.Dir(file)), filepath.Base(file)))
		if err != nil {
			return err
		}
		sources, c.p.Sources = append(sources, goispc.FromFile(file)), append(c.p.Sources, path)
	}
	made, err := goispc.Generate(ctx, sources, options, c.p)
	if err != nil {
		return err
	}
	t.report(made.Warnings...)
	changes, err := c.changes(made.Files)
	switch {
	case err != nil:
		return err
	case c.diff:
		return c.show(t, changes)
	}
	return c.apply(t, changes, slices.Concat(files, made.Dependencies))
}

func (c *genCommand) options(files []string) (goispc.Options, error) {
	options, err := c.compiler.options()
	if c.compiler.targetNames == nil {
		options.Targets = nil
	}
	if realPath(c.out) == realPath(".") {
		c.p.Name = cmp.Or(c.p.Name, os.Getenv("GOPACKAGE"))
	}
	switch {
	case len(files) == 0:
		err = errors.New("no input file")
	case c.p.Name == "":
		err = errors.New("name the package with --package")
	case c.compiler.request != (compilerFlags{}).request:
		err = errors.New("a Go package is for every processor, so gen takes no --arch or --cpu")
	}
	return options, err
}

// A change is a file that is not as it should be. Its old or its new contents are nil if it is to be added or removed.
type change struct {
	name     string
	old, new []byte
}

// changes compares the package with the directory. Another command may generate into the same
// package: its files stay, unless it shares a source with this one, or its sources are gone.
func (c *genCommand) changes(files []gopkg.File) (changes []change, err error) {
	present, err := c.generated()
	if err != nil {
		return nil, err
	}
	var others [][]byte
	maps.DeleteFunc(present, func(_ string, data []byte) bool {
		sources, _ := gopkg.Origin(data)
		another := slices.ContainsFunc(sources, func(s string) bool { _, err := os.Stat(filepath.Join(c.out, s)); return err == nil }) &&
			!slices.ContainsFunc(sources, func(s string) bool { return slices.Contains(c.p.Sources, s) })
		if another {
			others = append(others, data)
		}
		return another
	})
	for _, f := range files {
		old, ours := present[f.Name]
		if _, err := os.Lstat(filepath.Join(c.out, f.Name)); err == nil && !ours {
			return nil, fmt.Errorf("%s exists, and was not generated from these sources; move it away", filepath.Join(c.out, f.Name))
		}
		if delete(present, f.Name); !bytes.Equal(old, f.Data) {
			changes = append(changes, change{f.Name, old, f.Data})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(present)) {
		if !slices.ContainsFunc(others, func(data []byte) bool { return gopkg.Needs(data, name) }) {
			changes = append(changes, change{name, present[name], nil})
		}
	}
	return changes, nil
}

// generated returns the files in the directory that goispc gen has written.
func (c *genCommand) generated() (map[string][]byte, error) {
	entries, err := os.ReadDir(c.out)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	present := map[string][]byte{}
	for _, e := range entries {
		if !gopkg.MayWrite(e.Name()) || !e.Type().IsRegular() {
			continue
		}
		data, err := os.ReadFile(filepath.Join(c.out, e.Name()))
		if err != nil {
			return nil, err
		}
		if _, ok := gopkg.Origin(data); ok {
			present[e.Name()] = gopkg.SameLines(data)
		}
	}
	return present, nil
}

func (c *genCommand) show(t *terminal, changes []change) error {
	for _, change := range changes {
		path := filepath.Join(c.out, change.name)
		if _, err := t.out.Write(diff.Diff(path, change.old, path+" (regenerated)", change.new)); err != nil {
			return err
		}
	}
	if len(changes) > 0 {
		return fmt.Errorf("the package in %s is out of date", c.out)
	}
	return nil
}

func (c *genCommand) apply(t *terminal, changes []change, inputs []string) error {
	var written []outputFile
	for _, change := range changes {
		if change.new != nil {
			written = append(written, outputFile{filepath.Join(c.out, change.name), change.new})
		}
	}
	err := os.MkdirAll(c.out, 0o777)
	if err == nil {
		err = writeFiles(t.out, written, inputs)
	}
	for _, change := range changes {
		if err == nil && change.new == nil {
			err = os.Remove(filepath.Join(c.out, change.name))
		}
	}
	return err
}
