package kernels

import (
	"io/fs"
	"slices"
	"testing"
)

func TestEveryFileHasItsRow(t *testing.T) {
	files, _ := fs.Glob(sources, "*/*.ispc")
	var rows []string
	for _, k := range All() {
		rows = append(rows, k.Path())
	}
	if slices.Sort(rows); !slices.Equal(files, rows) {
		t.Errorf("the files are %v, and the rows %v", files, rows)
	}
}

func TestCheckTellsRightFromWrong(t *testing.T) {
	for _, k := range All() {
		c := k.Case(k.Small[0], 1)
		if err := c.Check(func() error { c.Reference(); return nil }); err != nil {
			t.Errorf("%s differs from itself: %v", k.Name, err)
		}
		if k.Case(k.Small[0], 1).Check(func() error { return nil }) == nil {
			t.Errorf("%s passes without running", k.Name)
		}
	}
}
