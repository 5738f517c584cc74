package preprocess

import (
	"bytes"
	"fmt"
	"maps"
	"slices"

	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/frontend/token"
)

// A Listing says what Text writes.
type Listing uint8

// The listings, with the flags that ask for them.
const (
	Code          Listing = iota // -E
	CodeAndMacros                // -dD: the code, with each #define and #undef in its place
	Macros                       // -dM: only the macros that are defined at the end
)

// Text is Run for output that people and other tools read. The code that it
// writes has line markers, and compiles to the same program without the preprocessor.
func Text(listing Listing, name string, content []byte, config Config, files *source.FileSet, log *source.Log) ([]byte, *Result) {
	p := newPreprocessor(config, files, log)
	p.verbatim, p.keepDefines = true, listing == CodeAndMacros
	p.run(name, content)
	w := writer{files: files}
	if listing == Macros {
		for _, name := range slices.Sorted(maps.Keys(p.macros)) {
			if m := p.macros[name]; m != nil && m.dynamic == nil {
				fmt.Fprintf(&w, "#define %s\n", m)
			}
		}
	} else {
		w.code(p.result.Tokens[:len(p.result.Tokens)-1])
	}
	return w.Bytes(), &p.result
}

// A writer lays tokens out on the lines that they came from.
type writer struct {
	bytes.Buffer
	files   *source.FileSet
	at      source.Position // of the line being written
	midLine bool
}

// maxBlankLines is the longest gap that is written out, and not as a line marker.
const maxBlankLines = 8

func (w *writer) code(tokens []token.Token) {
	for i, t := range tokens {
		ownLine := t.Kind == token.Pragma || t.Kind == token.Directive
		at := w.files.Position(t.Span.Start)
		if ownLine || !w.midLine || t.Has(token.LineStart) {
			w.moveTo(at)
		} else if token.NeedsSpace(tokens[i-1], t) {
			w.WriteByte(' ')
		}
		if t.Kind == token.Pragma {
			w.WriteString("#pragma ")
		} else if !w.midLine && !ownLine {
			fmt.Fprintf(w, "%*s", min(at.Column-1, maxIndent), "")
		}
		w.WriteString(t.Text)
		if w.midLine = true; ownLine {
			w.endLine()
		}
	}
	w.endLine()
}

// maxIndent keeps the output in proportion to the input when a long line is broken often.
const maxIndent = 120

func (w *writer) endLine() {
	if w.midLine {
		w.WriteByte('\n')
		w.at.Line++
	}
	w.midLine = false
}

// moveTo starts a line that counts as the given one.
func (w *writer) moveTo(to source.Position) {
	w.endLine()
	if gap := to.Line - w.at.Line; to.File == w.at.File && 0 <= gap && gap <= maxBlankLines {
		w.Write(bytes.Repeat([]byte{'\n'}, gap))
	} else {
		fmt.Fprintf(w, "# %d %s\n", to.Line, token.Quote(to.File))
	}
	w.at = to
}
