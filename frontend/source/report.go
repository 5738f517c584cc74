package source

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Report is a diagnostic that no longer needs its FileSet.
type Report struct {
	Severity Severity
	Passage
	Notes []Passage
}

// A Passage is a message and the place that it is about.
type Passage struct {
	Position // zero if it is about no place
	Message  string
	Quote    Quote
}

// A Quote is a source line, or the part of a long one, cut where the span starts and ends.
type Quote struct{ Before, Span, After string }

// quoteContext bounds each part of a quote, in bytes.
const quoteContext = 120

// Report spells out d.
func (s *FileSet) Report(d *Diagnostic) Report {
	r := Report{Severity: d.Severity, Passage: s.passage(d.Span, d.Message)}
	for _, note := range d.Notes {
		r.Notes = append(r.Notes, s.passage(note.Span, note.Message))
	}
	return r
}

func (s *FileSet) passage(at Span, message string) Passage {
	f := s.File(at.Start)
	if f == nil {
		return Passage{Message: message}
	}
	position := f.Position(at.Start)
	line := f.Line(f.Physical(at.Start).Line)
	start := min(position.Column-1, len(line))
	end := min(start+int(max(at.End, at.Start)-at.Start), start+quoteContext, len(line))
	quote := Quote{line[:start], line[start:end], line[end:]}
	if start > quoteContext {
		quote.Before = "..." + line[start-quoteContext:start]
	}
	if len(quote.After) > quoteContext {
		quote.After = quote.After[:quoteContext] + "..."
	}
	return Passage{position, message, quote}
}

// The escape sequences of a terminal.
const (
	plain   = "\x1b[0m"
	bold    = "\x1b[1m"
	red     = "\x1b[1;31m"
	green   = "\x1b[1;32m"
	magenta = "\x1b[1;35m"
	cyan    = "\x1b[1;36m"
)

// String renders r without colour.
func (r Report) String() string { return r.Render(false) }

// Render returns the lines that show r to a user:
//
//	blur.ispc:14:9: error: cannot assign a varying float to "total", which is uniform
//	   14 |         total += weight[i];
//	      |         ^~~~~
//	note: sum into a varying variable, then call reduce_add after the loop
func (r Report) Render(colour bool) string {
	paint, style := painter(colour), magenta
	if r.Severity == Error {
		style = red
	}
	text := r.render(paint(style, r.Severity.String()+":"), paint)
	for _, note := range r.Notes {
		text += note.render(paint(cyan, "note:"), paint)
	}
	return text
}

func (p Passage) render(label string, paint func(style, text string) string) string {
	head := label + " " + printable(p.Message) + "\n"
	if p.Line == 0 {
		return head
	}
	before, span := printable(p.Quote.Before), printable(p.Quote.Span)
	underline := "^" + strings.Repeat("~", max(0, utf8.RuneCountInString(span)-1))
	number := fmt.Sprintf("%5d", p.Line)
	return fmt.Sprintf("%s %s%s | %s\n%*s | %s\n", paint(bold, printable(p.String())+":"), head,
		number, before+span+printable(p.Quote.After), len(number), "", blank(before)+paint(green, underline))
}

func painter(colour bool) func(style, text string) string {
	return func(style, text string) string {
		if colour {
			return style + text + plain
		}
		return text
	}
}

// blank returns white space that is as wide as text.
func blank(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '\t' {
			return r
		}
		return ' '
	}, text)
}

// printable keeps the bytes of a source file from commanding the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\t' && r != '\n' {
			return utf8.RuneError
		}
		return r
	}, text)
}
