package preprocess

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
)

// A FileSystem holds the files that a program may include.
type FileSystem interface {
	// ReadFile returns an error that matches fs.ErrNotExist if name is no regular file.
	ReadFile(name string) ([]byte, error)
	// SameFile reports whether two names lead to one file.
	SameFile(a, b string) bool
}

// OS is the FileSystem of the operating system.
type OS struct{}

// ReadFile implements FileSystem.
func (OS) ReadFile(name string) ([]byte, error) {
	if err := regular(os.Stat(name)); err != nil {
		return nil, err
	}
	return os.ReadFile(name)
}

// SameFile implements FileSystem.
func (OS) SameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

// FS makes a FileSystem of an fs.FS. Nothing outside it can be included.
type FS struct{ fs.FS }

// ReadFile implements FileSystem.
func (f FS) ReadFile(name string) ([]byte, error) {
	if err := regular(fs.Stat(f.FS, clean(name))); err != nil {
		return nil, err
	}
	return fs.ReadFile(f.FS, clean(name))
}

// SameFile implements FileSystem.
func (FS) SameFile(a, b string) bool { return clean(a) == clean(b) }

func clean(name string) string { return path.Clean(filepath.ToSlash(name)) }

// regular turns the result of a Stat into the error of a ReadFile. Folders and
// devices count as absent, so that the search for a header goes on past them.
func regular(info fs.FileInfo, err error) error {
	switch {
	case os.IsPermission(err):
		return err
	case err != nil, !info.Mode().IsRegular():
		return fs.ErrNotExist
	default:
		return nil
	}
}
