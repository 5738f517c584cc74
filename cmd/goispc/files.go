package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// An outputFile is a file to write. The name "-" is standard output.
type outputFile struct {
	name string
	data []byte
}

// writeFiles writes each file beside its destination, and renames them once all are
// complete: a failure leaves the old ones untouched, and a reader never sees half of one.
// Streams cannot be taken back, so they come first. It refuses to replace any of the inputs.
func writeFiles(stdout io.Writer, files []outputFile, inputs []string) error {
	if err := checkDestinations(files, inputs); err != nil {
		return err
	}
	var regular []outputFile
	for _, f := range files {
		var err error
		switch {
		case f.name == "-":
			_, err = stdout.Write(f.data)
		case isSpecialFile(f.name):
			err = os.WriteFile(f.name, f.data, 0o666)
		default:
			regular = append(regular, f)
		}
		if err != nil {
			return err
		}
	}
	return replaceFiles(regular)
}

func replaceFiles(files []outputFile) error {
	temporaries := make([]string, len(files))
	for i, f := range files {
		temporaries[i] = filepath.Join(filepath.Dir(realPath(f.name)), fmt.Sprintf(".goispc-%016x", rand.Uint64()))
		defer os.Remove(temporaries[i])
		if err := writeLike(temporaries[i], f.name, f.data); err != nil {
			return fmt.Errorf("cannot write %s: %w", f.name, cause(err))
		}
	}
	for i, f := range files {
		if err := os.Rename(temporaries[i], realPath(f.name)); err != nil {
			return err
		}
	}
	return nil
}

// writeLike writes a new file, with the permissions of the model if that exists.
func writeLike(name, model string, data []byte) error {
	mode := fs.FileMode(0o666)
	if info, err := os.Stat(model); err == nil {
		mode = info.Mode().Perm()
	}
	return os.WriteFile(name, data, mode)
}

func checkDestinations(files []outputFile, inputs []string) error {
	taken := map[string]string{}
	for _, name := range inputs {
		taken[realPath(name)] = "an input"
	}
	for _, f := range files {
		if f.name == "-" || isSpecialFile(f.name) {
			continue
		}
		if info, err := os.Stat(f.name); err == nil && info.IsDir() || os.IsPathSeparator(f.name[len(f.name)-1]) {
			return fmt.Errorf("cannot write %s: it is a directory", f.name)
		}
		path := realPath(f.name)
		if role := taken[path]; role != "" {
			return fmt.Errorf("cannot write %s: it is also %s", f.name, role)
		}
		taken[path] = "another output"
	}
	return nil
}

// isSpecialFile reports whether name is a device or a pipe, which is written in place.
func isSpecialFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && !info.Mode().IsRegular() && !info.IsDir()
}

// realPath follows symbolic links, so that writing through one keeps it.
func realPath(name string) string {
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		name = resolved
	}
	if absolute, err := filepath.Abs(name); err == nil {
		return absolute
	}
	return name
}

// cause strips the name of a temporary file from an error.
func cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}
