package main

import (
	"bytes"
	"errors"
	"fmt"
	"image/png"
	"io"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/goispc/goispc/link/invoke"
)

// resultFlags say what becomes of the arrays of a call.
type resultFlags struct {
	destinations []destination
	inputs       []string
}

// A destination is a file for an array. Without a name it takes the one that changed.
type destination struct {
	name, file string
	picture    bool
}

func addResultFlags(flags *pflag.FlagSet) *resultFlags {
	f := &resultFlags{}
	flags.Func("save", "write an array to a `[name=]file`, for NumPy if that ends in .npy and otherwise raw", f.adder(false))
	flags.Func("image", "write an array with a shape to a `[name=]file` as a PNG", f.adder(true))
	return f
}

func (f *resultFlags) adder(picture bool) func(string) error {
	return func(text string) error {
		d := destination{file: text, picture: picture}
		if name, file, ok := strings.Cut(text, "="); ok && !strings.ContainsAny(name, `/\.`) {
			d.name, d.file = name, file
		}
		if d.file == "" {
			return errors.New("name a file")
		}
		f.destinations = append(f.destinations, d)
		return nil
	}
}

// check finds, before a kernel has spent its time, what would keep its results from being saved.
func (f *resultFlags) check(arguments []invoke.Value, inputs []string) error {
	f.inputs = inputs
	var files []outputFile
	for _, d := range f.destinations {
		if _, err := d.candidates(arguments); err != nil {
			return err
		}
		files = append(files, outputFile{name: d.file})
	}
	return checkDestinations(files, inputs)
}

// candidates returns the arrays that could go to d, of which there is at least one.
func (d destination) candidates(values []invoke.Value) ([]invoke.Value, error) {
	var found []invoke.Value
	for _, v := range values {
		if v.IsArray() && (v.Name == d.name || d.name == "" && (!d.picture || len(v.Shape) > 1)) {
			found = append(found, v)
		}
	}
	switch {
	case len(found) > 0:
		return found, nil
	case d.name != "":
		return nil, fmt.Errorf("cannot write %s: no argument is an array named %q", d.file, d.name)
	case d.picture:
		return nil, fmt.Errorf("cannot write %s: no array has a shape; give one, as in zeros:480x640", d.file)
	}
	return nil, fmt.Errorf("cannot write %s: no argument is an array", d.file)
}

func (d destination) choose(arrays, changed []invoke.Value) (invoke.Value, error) {
	found, err := d.candidates(arrays)
	if err != nil {
		return invoke.Value{}, err
	}
	if written, _ := d.candidates(changed); len(written) > 0 {
		found = written
	}
	if len(found) > 1 {
		return invoke.Value{}, fmt.Errorf("several arrays could go to %s; name one, as in %s=%[1]s", d.file, found[0].Name)
	}
	return found[0], nil
}

func (d destination) encode(v invoke.Value) ([]byte, error) {
	if !d.picture {
		return v.File(d.file)
	}
	picture, err := v.Image()
	if err != nil {
		return nil, err
	}
	var encoded bytes.Buffer
	err = png.Encode(&encoded, picture)
	return encoded.Bytes(), err
}

// present saves the arrays that have a destination, and prints the result and the other
// arrays that changed, unless a file goes to standard output.
func (f *resultFlags) present(out io.Writer, result invoke.Value, arrays, changed []invoke.Value) error {
	var files []outputFile
	shown := slices.Clone(changed)
	for _, d := range f.destinations {
		v, err := d.choose(arrays, changed)
		if err != nil {
			return err
		}
		data, err := d.encode(v)
		if err != nil {
			return fmt.Errorf("cannot write %s: %w", d.file, err)
		}
		files = append(files, outputFile{d.file, data})
		shown = slices.DeleteFunc(shown, func(other invoke.Value) bool { return other.Name == v.Name })
	}
	if err := writeFiles(out, files, f.inputs); err != nil || slices.ContainsFunc(files, func(f outputFile) bool { return f.name == "-" }) {
		return err
	}
	var text []byte
	if result.Type != nil {
		text = fmt.Appendln(text, "return", result)
	}
	for _, v := range shown {
		text = fmt.Appendln(text, v.Name, "=", v)
	}
	_, err := out.Write(text)
	return err
}
