package source

import (
	"fmt"
	"slices"
	"strings"
)

// An Annotation is a comment on one place in a file.
type Annotation struct {
	Pos    Pos
	Text   string
	Missed bool   // it says why something did not happen
	Advice string // what the author could change, if anything
}

// Listing returns all of f with the annotations, which are in order of position, under their lines.
// Those of one line that say the same share a row:
//
//	3 |     y[i] = x[k[i]] + z[i];
//	  |      ^ vector store
//	  |             ! gather: the index comes from memory
//	  |               ^       ^ vector load
func (f *File) Listing(annotations []Annotation, colour bool) string {
	var b strings.Builder
	for i, start := range f.lineStarts() {
		here := len(annotations)
		if next := slices.IndexFunc(annotations, func(a Annotation) bool { return f.Physical(a.Pos).Line > i+1 }); next >= 0 {
			here = next
		}
		if start == len(f.Text) && here == 0 {
			break
		}
		line := f.Line(i + 1)
		fmt.Fprintln(&b, strings.TrimRight(fmt.Sprintf("%5d | %s", i+1, printable(line)), " "))
		for _, row := range rowsOf(annotations[:here]) {
			b.WriteString(row.render(line, f.Pos(start), colour))
		}
		annotations = annotations[here:]
	}
	return b.String()
}

// A row is the annotations of one line that differ in position alone.
type row []Annotation

func rowsOf(annotations []Annotation) (rows []row) {
	for _, a := range annotations {
		if i := slices.IndexFunc(rows, func(r row) bool { return r[0].Text == a.Text }); i >= 0 {
			rows[i] = append(rows[i], a)
		} else {
			rows = append(rows, row{a})
		}
	}
	return rows
}

func (r row) render(line string, start Pos, colour bool) string {
	const margin = "      | "
	mark, style := "^", green
	if r[0].Missed {
		mark, style = "!", magenta
	}
	marks, done := "", 0
	for _, a := range r {
		if column := min(int(a.Pos-start), len(line)); column >= done {
			marks, done = marks+blank(line[done:column])+mark, column+1
		}
	}
	paint := painter(colour)
	text := margin + paint(style, marks+" "+printable(r[0].Text)) + "\n"
	if r[0].Advice != "" {
		text += margin + blank(marks) + " " + paint(cyan, "try:") + " " + printable(r[0].Advice) + "\n"
	}
	return text
}
