package library

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/goispc/goispc"
	"github.com/goispc/goispc/targets"
)

var (
	peer       = flag.String("ispc", "", "the path of an ispc to time beside goispc")
	targetName = flag.String("target", "host", "the target to time")
	folder     = flag.String("objects", "", "a folder that keeps the benchmark's objects, so that a second run only times")
)

func compile(b *testing.B, w workload, target *targets.Target) []byte {
	self, err := os.Executable()
	if err != nil {
		b.Fatal(err)
	}
	return kept(b, self, target.Name+w.source, func() []byte {
		options := goispc.Options{Targets: []*targets.Target{target}}
		result, err := goispc.Compile(b.Context(), goispc.FromString("workload.ispc", w.source), options)
		if err != nil {
			b.Fatal(err)
		}
		return result.Artifacts[0].Code
	})
}

// compileWithPeer returns one object, as ispc is slow to start, with those of the workloads that it accepts.
func compileWithPeer(b *testing.B, workloads []workload, target *targets.Target) []byte {
	if *peer == "" || len(workloads) == 0 {
		return nil
	}
	var source strings.Builder
	for _, w := range workloads {
		source.WriteString(w.source)
	}
	return kept(b, *peer, target.Name+source.String(), func() []byte {
		path := filepath.Join(b.TempDir(), "workloads.o")
		cmd := exec.CommandContext(b.Context(), *peer, "-", "--woff", "--nowrap", "--pic", "--target="+target.Name, "-o", path)
		cmd.Stdin = strings.NewReader(source.String())
		if messages, err := cmd.CombinedOutput(); err != nil {
			refused := func(w workload) bool { return strings.Contains("\n"+string(messages), "\n"+w.id+":") }
			accepted := slices.DeleteFunc(slices.Clone(workloads), refused)
			if len(accepted) == len(workloads) {
				b.Fatalf("%v\n%s", err, messages)
			}
			return compileWithPeer(b, accepted, target)
		}
		object, err := os.ReadFile(path)
		if err != nil {
			b.Fatal(err)
		}
		return object
	})
}

// kept returns the object that this build of a compiler makes of an input, from the folder if it is there.
func kept(b *testing.B, compiler, input string, compile func() []byte) []byte {
	info, err := os.Stat(compiler)
	if err != nil {
		b.Fatal(err)
	}
	key := sha256.Sum256(fmt.Appendln(nil, compiler, info.ModTime(), input))
	path := filepath.Join(*folder, fmt.Sprintf("%x.o", key))
	if object, err := os.ReadFile(path); err == nil {
		return object
	}
	object := compile()
	if err := os.WriteFile(path, object, 0o644); err != nil {
		b.Fatal(err)
	}
	return object
}
