package source

import (
	"fmt"
	"iter"
	"slices"
	"sort"
	"strings"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A Pos is a byte of one of the files in a FileSet.
type Pos uint32

// NoPos is the position of what has no source, such as a bad option.
const NoPos Pos = 0

// A Span is the bytes from Start up to, but not including, End.
type Span struct{ Start, End Pos }

// At returns the empty span at p.
func At(p Pos) Span { return Span{p, p} }

// To returns the span from the start of s to the end of last.
func (s Span) To(last Span) Span { return Span{s.Start, max(s.End, last.End)} }

// A Position is a Pos spelled out. Lines and columns count from 1; a column counts bytes.
type Position struct {
	File         string
	Line, Column int
}

func (p Position) String() string { return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column) }

// A File is one source text.
type File struct {
	Name string
	Text string
	// Library marks a file of the standard library, whose lines mean nothing to the user.
	Library bool

	base       Pos
	lineStarts func() []int
	renumbered []renumbering // in order of position
}

// Decode returns the contents of a text file without their byte order mark, in UTF-8 if that names UTF-16.
func Decode(content []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	return text, err
}

// A renumbering is what a #line directive says of the lines from start on.
type renumbering struct {
	start Pos
	name  string
	shift int // added to a line's number
}

// Pos returns the position of the byte at offset, which may be the end of the text.
func (f *File) Pos(offset int) Pos { return f.base + Pos(offset) }

// Offset is the inverse of Pos.
func (f *File) Offset(p Pos) int { return int(p - f.base) }

// Position spells out p, which must lie in f, as #line directives would have it.
func (f *File) Position(p Pos) Position {
	at := f.Physical(p)
	if i := sort.Search(len(f.renumbered), func(i int) bool { return f.renumbered[i].start > p }); i > 0 {
		at.File, at.Line = f.renumbered[i-1].name, at.Line+f.renumbered[i-1].shift
	}
	return at
}

// Physical is Position without regard to #line directives.
func (f *File) Physical(p Pos) Position {
	starts, offset := f.lineStarts(), f.Offset(p)
	line := sort.SearchInts(starts, offset+1)
	return Position{f.Name, line, offset - starts[line-1] + 1}
}

// Renumber makes the line at start, and those after it, count from line in the file name.
// It has no effect at or before a place that is renumbered already.
func (f *File) Renumber(start Pos, name string, line int) {
	if n := len(f.renumbered); n == 0 || f.renumbered[n-1].start < start {
		f.renumbered = append(f.renumbered, renumbering{start, name, line - f.Physical(start).Line})
	}
}

// NextLine returns the start of the line after that of p, or else the end of the text.
func (f *File) NextLine(p Pos) Pos {
	if starts, line := f.lineStarts(), f.Physical(p).Line; line < len(starts) {
		return f.Pos(starts[line])
	}
	return f.Pos(len(f.Text))
}

// Line returns the text of the line with the given physical number, without its end.
func (f *File) Line(number int) string {
	starts, end := f.lineStarts(), len(f.Text)
	if number < len(starts) {
		end = starts[number]
	}
	return strings.TrimRight(f.Text[starts[number-1]:end], "\r\n")
}

// findLineStarts ends a line where the scanner does: at LF, CR LF or a lone CR.
func findLineStarts(text string) []int {
	starts := []int{0}
	for i := range len(text) {
		if text[i] == '\n' || text[i] == '\r' && !strings.HasPrefix(text[i+1:], "\n") {
			starts = append(starts, i+1)
		}
	}
	return starts
}

// A FileSet gives each file of one compilation its own range of positions.
// The zero value is empty and ready to use.
type FileSet struct {
	files []*File
	last  Pos
}

// Add enters a file.
func (s *FileSet) Add(name, text string) *File {
	f := &File{Name: name, Text: text, base: s.last + 1}
	f.lineStarts = sync.OnceValue(func() []int { return findLineStarts(text) })
	s.files = append(s.files, f)
	s.last = f.Pos(len(text))
	return f
}

// All yields the files with their numbers, in the order in which they were entered. The main file is the first.
func (s *FileSet) All() iter.Seq2[int, *File] { return slices.All(s.files) }

// File returns the file that holds p, or nil for NoPos.
func (s *FileSet) File(p Pos) *File {
	i := sort.Search(len(s.files), func(i int) bool { return s.files[i].base > p })
	if i == 0 {
		return nil
	}
	return s.files[i-1]
}

// Position spells out p. NoPos gives the zero Position.
func (s *FileSet) Position(p Pos) Position {
	if f := s.File(p); f != nil {
		return f.Position(p)
	}
	return Position{}
}
