package source

import "fmt"

// A Severity says how much a diagnostic matters.
type Severity uint8

// The severities, gravest first.
const (
	Error       Severity = iota // the program is refused
	Warning                     // the program is probably not what its author meant
	Performance                 // the program is right but slow
)

func (s Severity) String() string {
	return [...]string{"error", "warning", "performance warning"}[s]
}

// A Diagnostic is a message about a span of the source.
type Diagnostic struct {
	Severity Severity
	Span     Span
	Message  string
	Notes    []Note
}

// A Note adds a remedy or a related place to a diagnostic. Its span may be zero.
type Note struct {
	Span    Span
	Message string
}

// Notef adds a note to d.
func (d *Diagnostic) Notef(at Span, format string, args ...any) *Diagnostic {
	d.Notes = append(d.Notes, Note{at, fmt.Sprintf(format, args...)})
	return d
}

// A Log collects the diagnostics of one compilation. The zero value is ready to use.
type Log struct {
	Diagnostics []*Diagnostic
	errors      int
}

// Errorf reports an error.
func (l *Log) Errorf(at Span, format string, args ...any) *Diagnostic {
	l.errors++
	return l.add(Error, at, fmt.Sprintf(format, args...))
}

// Warnf reports a warning.
func (l *Log) Warnf(at Span, format string, args ...any) *Diagnostic {
	return l.add(Warning, at, fmt.Sprintf(format, args...))
}

// Perff reports a performance warning.
func (l *Log) Perff(at Span, format string, args ...any) *Diagnostic {
	return l.add(Performance, at, fmt.Sprintf(format, args...))
}

// Errors returns the number of errors so far.
func (l *Log) Errors() int { return l.errors }

func (l *Log) add(severity Severity, at Span, message string) *Diagnostic {
	d := &Diagnostic{Severity: severity, Span: at, Message: message}
	l.Diagnostics = append(l.Diagnostics, d)
	return d
}
