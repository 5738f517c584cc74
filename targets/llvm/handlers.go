package llvm

import (
	"strconv"
	"strings"

	"github.com/ebitengine/purego"
)

// A fatalError is what LLVM would have ended the process for.
type fatalError string

// The severities of LLVM's diagnostics that matter; the rest are remarks.
const (
	severityError   = 0
	severityWarning = 1
)

// installHandlers makes the callbacks, of which a process has a fixed number.
// Windows insists that they return a word.
func (l *Library) installHandlers() {
	// LLVM exits if this handler returns, so it unwinds to Compile instead.
	l.c.InstallFatalErrorHandler(purego.NewCallback(func(reason *byte) uintptr {
		panic(fatalError(goString(reason)))
	}))
	l.diagnosticHandler = purego.NewCallback(func(d diagnosticRef, c *compilation) uintptr {
		if severity := l.c.GetDiagInfoSeverity(d); severity <= severityWarning {
			c.report(severity, l.c.takeMessage(l.c.GetDiagInfoDescription(d)))
		}
		return 0
	})
}

func (c *compilation) report(severity int32, message string) {
	if function, size, ok := parseFrameSize(message); ok {
		c.result.Frames[function] = size
	} else if severity == severityError {
		c.errors = append(c.errors, message)
	} else {
		c.result.Warnings = append(c.result.Warnings, message)
	}
}

// parseFrameSize reads the one place where the C API tells the size of a frame:
//
//	stack frame size (24) exceeds limit (0) in function 'f'
func parseFrameSize(message string) (function string, size int, ok bool) {
	_, rest, found := strings.Cut(message, "stack frame size (")
	digits, rest, _ := strings.Cut(rest, ") exceeds limit (0) in function '")
	size, err := strconv.Atoi(digits)
	return strings.TrimSuffix(strings.TrimSpace(rest), "'"), size, found && err == nil
}
