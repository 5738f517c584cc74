package goispc

import (
	"errors"

	"github.com/goispc/goispc/frontend/source"
)

// A stage is one step of a build.
type stage struct {
	name     string
	run      func(*build) error
	makes    []Output // the outputs that are complete after it
	tolerant bool     // the next stage runs even if this one finds errors
}

var stages = []stage{
	{name: "preprocess", run: (*build).preprocess},
}

// carried is what one stage hands to the next, and no artifact keeps.
type carried struct{}

func (b *build) preprocess() error { return errors.New("the preprocessor is not joined yet") }

func (b *build) ignored(*source.Diagnostic) bool { return false }
