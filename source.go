package goispc

import (
	"io/fs"
	"os"

	"github.com/goispc/goispc/frontend/preprocess"
)

// A Source is the main file of a program, and the place where its includes are found.
type Source struct {
	name  string
	files preprocess.FileSystem
	read  func() ([]byte, error)
	text  []byte // once it is read
}

// FromString returns a source with the given text. Its name appears in
// diagnostics, and includes are sought as if it were a file of that name.
func FromString(name, text string) Source {
	return Source{name: name, files: preprocess.OS{}, read: func() ([]byte, error) { return []byte(text), nil }}
}

// FromFile returns the source in a file.
func FromFile(name string) Source {
	return Source{name: name, files: preprocess.OS{}, read: func() ([]byte, error) { return os.ReadFile(name) }}
}

// FromFS returns the source in a file of fsys. Its includes, and the include directories, are in fsys too.
func FromFS(fsys fs.FS, name string) Source {
	return Source{name: name, files: preprocess.FS{FS: fsys}, read: func() ([]byte, error) { return fs.ReadFile(fsys, name) }}
}

// Name returns the name of the main file.
func (s Source) Name() string { return s.name }
