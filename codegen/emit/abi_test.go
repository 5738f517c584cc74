package emit_test

import (
	"os"
	"testing"

	"github.com/goispc/goispc/targets"
	"github.com/goispc/goispc/targets/llvm"
)

// TestCallsWithC has C and emitted code call each other, in testdata/abi.c and testdata/abi.ir.
func TestCallsWithC(t *testing.T) {
	text, err := os.ReadFile("testdata/abi.ir")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"sse2", "neon"} {
		t.Run(name, func(t *testing.T) {
			o := optionsFor(t, targets.Request{Name: name})
			o.Opt.ResetFTZDAZ = true
			output, err := program(t, o.Target, compile(t, parse(t, string(text)), o, llvm.Object), "testdata/abi.c").CombinedOutput()
			const want = `mixed 1 2.5 3
floats 1 2 3
large 1 2 3 4 5
crowded 15 6 7 8
small -3 65535 1
printf 7 2.5
flushed 0 1
atomics 5 2.5 7.5 1
`
			if string(output) != want || err != nil {
				t.Errorf("got %v and\n%s\nwant\n%s", err, output, want)
			}
		})
	}
}
