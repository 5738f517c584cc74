package library

import (
	"testing"

	"github.com/goispc/goispc/tests/harness"
)

func TestPrograms(t *testing.T) { harness.RunPrograms(t, "testdata/*.ispc") }
