package install

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestInstall clones the repository, so it tests the last commit.
func TestInstall(t *testing.T) {
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(filepath.Join(root, ".git")); err != nil || testing.Short() {
		t.Skip("it needs a git checkout, and builds the command twice")
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			// The go command keeps its settings and caches.
			for _, variable := range os.Environ() {
				if strings.HasPrefix(variable, "GO") || strings.HasPrefix(variable, "CGO_") || strings.HasPrefix(variable, "HOME=") || strings.HasPrefix(variable, "XDG_") {
					env.Vars = append(env.Vars, variable)
				}
			}
			env.Setenv("REPOSITORY", "file://"+filepath.ToSlash(root))
			env.Setenv("PLATFORM", runtime.GOOS+"/"+runtime.GOARCH)
			return nil
		},
	})
}
