package goispc

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/targets/llvm"
)

// A build is the compilation of a source for one target.
type build struct {
	Options
	carried
	out     Artifact
	source  Source
	log     source.Log
	failure error // a fault of the surroundings, not of the program
}

// run takes the source through the stages, until the output is made or a stage finds errors.
func (b *build) run(ctx context.Context, stages []stage) {
	for _, s := range stages {
		if ctx.Err() != nil {
			return
		}
		start := time.Now()
		b.guard(s)
		b.out.Phases = append(b.out.Phases, Phase{s.name, start, time.Since(start)})
		if b.failure != nil || b.log.Errors() > 0 || slices.Contains(s.makes, b.Output) {
			return
		}
	}
}

// guard runs a stage, and turns a broken invariant into a diagnostic.
func (b *build) guard(s stage) {
	defer func() {
		if p := recover(); p != nil {
			b.internalError(s, fmt.Sprint(p)).Notef(source.Span{}, "%s", debug.Stack())
		}
	}()
	err := s.run(b)
	if refusal, ok := errors.AsType[*llvm.Error](err); ok {
		if b.LLVMIntrinsics { // The program may be at fault.
			b.log.Errorf(source.Span{}, "%s: %v", b.source.name, refusal)
		} else {
			b.internalError(s, refusal.Error())
		}
		return
	}
	b.failure = err
}

func (b *build) internalError(s stage, message string) *source.Diagnostic {
	return b.log.Errorf(source.Span{}, "internal compiler error in stage %q of %s for %s: %s", s.name, b.source.name, b.out.Target, message)
}

// diagnostics spells out the log.
func (b *build) diagnostics() []Diagnostic {
	var list []Diagnostic
	for _, d := range b.log.Diagnostics {
		if _, shown := b.severity(d.Severity); shown && !b.text.Silenced(d) {
			list = append(list, b.out.Files.Report(d))
		}
	}
	return list
}
