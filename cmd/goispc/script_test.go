package main

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/goispc/goispc/targets/llvm"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"goispc": main, "ispc": main})
}

// TestScripts runs the sessions in testdata. In them, $EXAMPLES is the folder of examples.
func TestScripts(t *testing.T) {
	examples, err := filepath.Abs("../../examples")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("EXAMPLES", examples)
			env.Setenv("GOISPC_LLVM", os.Getenv("GOISPC_LLVM"))
			return nil
		},
		Condition: func(condition string) (bool, error) {
			var major int
			if _, err := fmt.Sscanf(condition, "llvm:%d", &major); err != nil {
				return false, fmt.Errorf("unknown condition %q", condition)
			}
			library, err := llvm.Load()
			return err == nil && int(library.Version.Major) >= major, err
		},
	})
}
