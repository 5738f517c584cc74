package goispc

import (
	"fmt"
	"strings"

	"github.com/goispc/goispc/frontend/source"
)

// A Diagnostic is an error or a warning, with its position, its quoted line and its notes.
type Diagnostic = source.Report

// An Error is the refusal of a program.
type Error struct {
	Diagnostics []Diagnostic // at least one error, and the warnings among them
}

// Error returns the diagnostics as the command line prints them.
func (e *Error) Error() string {
	var b strings.Builder
	for _, d := range e.Diagnostics {
		b.WriteString(d.String())
	}
	return strings.TrimSuffix(b.String(), "\n")
}

func isError(d Diagnostic) bool { return d.Severity == source.Error }

// severity returns what w makes of a diagnostic, and whether it is shown at all.
func (w Warnings) severity(s source.Severity) (source.Severity, bool) {
	switch {
	case s == source.Error:
		return s, true
	case w.NoWarnings, s == source.Performance && w.NoPerformanceWarnings:
		return s, false
	case w.WarningsAreErrors && s == source.Warning:
		return source.Error, true
	}
	return s, true
}

func (w Warnings) filter(all []Diagnostic) []Diagnostic {
	var kept []Diagnostic
	errors := 0
	for _, d := range all {
		var shown bool
		if d.Severity, shown = w.severity(d.Severity); !shown {
			continue
		}
		if isError(d) {
			errors++
		}
		if w.ErrorLimit > 0 && errors > w.ErrorLimit {
			last := &kept[len(kept)-1]
			last.Notes = append(last.Notes, source.Passage{Message: fmt.Sprintf("there are more errors than the limit of %d", w.ErrorLimit)})
			break
		}
		kept = append(kept, d)
	}
	return kept
}
