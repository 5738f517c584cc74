package stdlib

import (
	"os"
	"testing"

	"github.com/goispc/goispc/stdlib/internal/index"
)

func TestIndexIsCurrent(t *testing.T) {
	fresh, err := index.Build(os.DirFS("."))
	if err != nil {
		t.Fatal(err)
	}
	if fresh != library {
		t.Fatal("the index is stale: run go generate ./stdlib")
	}
}
