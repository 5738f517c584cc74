package emit_test

import (
	"bytes"
	"debug/elf"
	"os/exec"
	"strings"
	"testing"

	"github.com/goispc/goispc"
	"github.com/goispc/goispc/codegen/emit"
	"github.com/goispc/goispc/link/linktest"
	"github.com/goispc/goispc/opt"
	"github.com/goispc/goispc/targets"
)

func compileForDebugger(t *testing.T, target *targets.Target, level int, debug emit.Debug) []byte {
	t.Helper()
	settings := opt.Default()
	settings.Level = level
	options := goispc.Options{Targets: []*targets.Target{target}, Opt: &settings, Code: goispc.Code{Debug: debug}}
	result, err := goispc.Compile(t.Context(), goispc.FromFile("testdata/debug.ispc"), options)
	if err != nil {
		t.Fatal(err)
	}
	if len(result.Warnings) > 0 {
		t.Error(result.Warnings)
	}
	return result.Artifacts[0].Code
}

func TestGDB(t *testing.T) {
	gdb, err := exec.LookPath("gdb")
	target := optionsFor(t, targets.Request{Name: "sse2"}).Target
	if err != nil || !target.RunsOnHost() {
		t.Skip("this needs gdb on x86-64")
	}
	main := linktest.Source(t, "main.c", "void run(float *); int main() { float x[5] = {0}; run(x); return 0; }")
	for level, session := range map[int][][2]string{
		0: {
			{"break debug.ispc:10", ""}, {"run", "p.x *= kind"},
			{"print p", "{x = {1, 2, 3, 4}, id = 7}"}, {"print i", "= 40"}, {"print kind", "= Scaled"}, {"print calls", "= 3"},
			{"up", "debug.ispc:16"}, {"print v", "{0, 1, 2, 3}"}, {"whatis out", "float *"},
		},
		2: {{"break debug.ispc:16", ""}, {"run", "= scale(v"}, {"print v", "{0, 1, 2, 3}"}},
	} {
		args := []string{"-batch", "-nx", program(t, target, compileForDebugger(t, target, level, emit.DebugFull), main).Path}
		for _, step := range session {
			args = append(args, "-ex", step[0])
		}
		output, _ := exec.CommandContext(t.Context(), gdb, args...).CombinedOutput()
		for _, step := range session {
			if !strings.Contains(string(output), step[1]) {
				t.Fatalf("at level %d, %s does not show %s:\n%s", level, step[0], step[1], output)
			}
		}
	}
}

func TestDebugInformationChangesNoCode(t *testing.T) {
	for _, name := range []string{"avx2", "neon"} {
		text := func(debug emit.Debug) []byte {
			file, err := elf.NewFile(bytes.NewReader(compileForDebugger(t, optionsFor(t, targets.Request{Name: name}).Target, 2, debug)))
			if err != nil {
				t.Fatal(err)
			}
			if (file.Section(".debug_line") != nil) != (debug != emit.DebugNone) {
				t.Errorf("%s: the line table does not go with amount %d", name, debug)
			}
			code, err := file.Section(".text").Data()
			if err != nil {
				t.Fatal(err)
			}
			return code
		}
		if plain := text(emit.DebugNone); !bytes.Equal(plain, text(emit.DebugLines)) || !bytes.Equal(plain, text(emit.DebugFull)) {
			t.Errorf("%s: the code differs", name)
		}
	}
}
