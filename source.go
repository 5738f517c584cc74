package goispc

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
)

// A Source is the main file of a program, and the place where its includes are found.
type Source struct {
	name    string
	text    string
	hasText bool
	files   fs.FS // nil for the operating system's
}

// FromString returns a source with the given text. Its name appears in
// diagnostics, and includes are sought as if it were a file of that name.
func FromString(name, text string) Source { return Source{name: name, text: text, hasText: true} }

// FromFile returns the source in a file.
func FromFile(name string) Source { return Source{name: name} }

// FromFS returns the source in a file of fsys. Its includes, and [Options.IncludeDirs], are in fsys too.
func FromFS(fsys fs.FS, name string) Source { return Source{name: name, files: fsys} }

// Name returns the name of the main file.
func (s Source) Name() string { return s.name }

// loaded returns s with the text of its main file.
func (s Source) loaded() (Source, error) {
	if s.hasText {
		return s, nil
	}
	text, err := s.readFile(s.name)
	s.text, s.hasText = string(text), true
	return s, err
}

func (s Source) readFile(name string) ([]byte, error) {
	if s.files != nil {
		return fs.ReadFile(s.files, path.Clean(filepath.ToSlash(name)))
	}
	return os.ReadFile(name)
}
