package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/term"

	"github.com/goispc/goispc"
	"github.com/goispc/goispc/frontend/source"
)

// A terminal is the standard streams of the process.
type terminal struct {
	in       io.Reader
	out, err io.Writer
	colour   bool // of diagnostics
}

func isTerminal(w io.Writer) bool {
	f, ok := w.(*os.File)
	return ok && term.IsTerminal(int(f.Fd())) && os.Getenv("TERM") != "dumb"
}

func wantsColour(w io.Writer) bool { return isTerminal(w) && os.Getenv("NO_COLOR") == "" }

// status shows a line that the next one replaces, if someone is watching. An empty one clears it.
func (t *terminal) status(line string) {
	if isTerminal(t.err) {
		fmt.Fprint(t.err, "\r\x1b[K", line)
	}
}

func (t *terminal) report(diagnostics ...goispc.Diagnostic) {
	for _, d := range diagnostics {
		prefix := ""
		if d.Line == 0 {
			prefix = "goispc: "
		}
		fmt.Fprint(t.err, prefix, d.Render(t.colour))
	}
}

// say reports something that is about no place in the source.
func (t *terminal) say(severity source.Severity, message string) {
	t.report(goispc.Diagnostic{Severity: severity, Passage: source.Passage{Message: message}})
}

// fail reports the error that ends the command.
func (t *terminal) fail(err error) {
	if refusal, ok := errors.AsType[*goispc.Error](err); ok {
		t.report(refusal.Diagnostics...)
	} else {
		t.say(source.Error, err.Error())
	}
}

// compile compiles a file, or standard input for "-", and shows the warnings.
func (t *terminal) compile(ctx context.Context, file string, options goispc.Options) (*goispc.Result, error) {
	src, err := t.source(file)
	if err != nil {
		return nil, err
	}
	result, err := goispc.Compile(ctx, src, options)
	if err == nil {
		t.report(result.Warnings...)
	}
	return result, err
}

func (t *terminal) source(file string) (goispc.Source, error) {
	if file != "-" {
		return goispc.FromFile(file), nil
	}
	text, err := io.ReadAll(t.in)
	return goispc.FromString("<stdin>", string(text)), err
}
