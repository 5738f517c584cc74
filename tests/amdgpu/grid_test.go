package amdgpu

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/goispc/goispc"
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt"
	"github.com/goispc/goispc/tests/call"
	"github.com/goispc/goispc/tests/harness"
)

// gridCases are bodies of a kernel whose arrays a and b have room for 3*n elements, with the grid that each must get.
var gridCases = []struct {
	grid ir.Grid
	body string
}{
	{ir.ForeachGrid, "foreach (i = 0 ... n) a[i] += b[n - i];"},
	{ir.ForeachGrid, "foreach (i = -5 ... n - 7) a[n - i] += 1;"},
	{ir.ForeachGrid, "foreach (i = 0 ... n) { a[2 * i] += 1; a[2 * i + 1] -= a[2 * i]; }"},
	{ir.ForeachGrid, "foreach (i = 0 ... n) a[i] = reduce_add(b[i] & 0) + programIndex;"},
	{ir.ForeachGrid, "uniform int t[3] = {n, b[0], 4}; foreach (i = 0 ... n) { assert(i < n); a[i] += t[i % 3]; }"},
	{ir.ForeachGrid, "foreach (y = 0 ... 3, x = 0 ... n) a[y * n + x] += y;"},
	{ir.ForeachGrid, "uniform int w = n / 40; foreach (y = 1 ... 30, x = 0 ... w) a[y * (w + 1) + x] += y;"},
	{ir.ForeachGrid, "foreach (i = 0 ... n) { int t[70] = {0}; t[b[i] % 70] = i; a[i] = t[i % 70]; }"},
	{ir.ForeachGrid, "foreach (i = 0 ... n) a[i] = pick(b[i]);"},
	{ir.ForeachGrid, "foreach (y = 0 ... 3, x = 0 ... n) { for (int k = 0; k < b[x]; k++) { if (k == 9) break; if (k & 1) continue; a[y * n + x] += k; } }"},
	{ir.ForeachGrid, "foreach (y = 0 ... 3, x = 0 ... n) { if (b[x] > 50) continue; switch (b[x] & 3) { case 0: a[y * n + x]++; case 1: a[y * n + x] *= 2; } }"},
	{ir.ForeachGrid, "foreach (y = 0 ... 3, x = 0 ... n) if (b[x] > 50) a[y * n + x] = y;"},
	{ir.TaskGrid, "launch[n / 50, 2] add(a);"},

	{ir.OneWave, "foreach (i = 0 ... n) a[i + 100] += a[i];"},
	{ir.OneWave, "foreach (i = 0 ... n) { a[2 * i] += 1; a[2 * i + 2] *= 2; }"},
	{ir.OneWave, "foreach (i = 0 ... n) a[b[i] % 7] = i;"},
	{ir.OneWave, "foreach (i = 0 ... n) a[i / 2] = i;"},
	{ir.OneWave, "foreach (i = 0 ... n) a[(uint8)i] = i;"},
	{ir.OneWave, "foreach (i = 0 ... n) a[i] += a[0];"},
	{ir.OneWave, "uniform int first = a[5]; foreach (i = 0 ... n) a[i] += first;"},
	{ir.OneWave, "foreach (i = 0 ... n) a[i] += 1; b[0]++;"},
	{ir.OneWave, "foreach (i = 0 ... n) a[i] += 1; foreach (i = 0 ... n) b[i] = a[n - 1 - i];"},
	{ir.OneWave, "int sum = 0; foreach (i = 0 ... n) a[i] = sum += b[i];"},
	{ir.OneWave, "int t[2] = {0, 0}; foreach (i = 0 ... n) a[i] = ++t[b[i] & 1];"},
	{ir.OneWave, "int t[70]; foreach (i = 0 ... n) { if (i < programCount) t[b[0] % 70] = 0; a[i] = ++t[b[0] % 70]; }"},
	{ir.OneWave, "foreach (i = 0 ... n) (i & 1 ? a : b)[i] += 1;"},
	{ir.OneWave, "foreach (y = 0 ... n / 100, x = 0 ... n) a[y * (n - 1) + x] += y;"},
	{ir.OneWave, "uniform int w = n / 60; foreach (y = 0 ... w, x = 0 ... w) unmasked { a[y * w + x] = y; }"},
	{ir.OneWave, "for (uniform int k = 0; k < n / 100; k++) foreach (i = 0 ... n) a[i] = 3 * a[i] + k;"},
	{ir.OneWave, "a[0]++; launch[5] add(a);"},
	{ir.OneWave, "launch[5] add(a); launch[3] add(b);"},
}

// TestGrids checks what is spread, and that every kernel gives what it does at level 0, on one wave.
func TestGrids(t *testing.T) {
	for _, c := range gridCases {
		t.Run(c.body, func(t *testing.T) {
			t.Parallel()
			source := "static task void add(uniform int a[]) { a[taskIndex] += 1 + taskIndex1; }\n" +
				"static inline int pick(int k) { int t[70] = {0}; t[k % 70] = k; return t[k % 35]; }\n" +
				"export void k(uniform int a[], uniform int b[], uniform int n) {" + c.body + "}"
			a, err := compile(t, "gfx1100", source, goispc.IR)
			if err != nil {
				t.Fatal(err)
			}
			at := slices.IndexFunc(a.IR.Funcs, func(f *ir.Func) bool { return f.Kernel != nil })
			if got := a.IR.Funcs[at].Kernel.Grid; got != c.grid {
				t.Errorf("the grid is %d, want %d", got, c.grid)
			}
			b := backends(t, "gfx1100")[0]
			spread, plain := harness.Load(t, b, "k.ispc", source, opt.Default()), harness.Load(t, b, "k.ispc", source, opt.Opt{})
			for _, offset := range []int{3 * gridLength, 40} { // apart, and overlapping
				if got, want := runOnGrid(t, spread, offset), runOnGrid(t, plain, offset); !slices.Equal(got, want) {
					t.Errorf("with b at a+%d, the arrays hold\n%v\nwant\n%v", offset, got, want)
				}
			}
		})
	}
}

const gridLength = 300

func runOnGrid(t *testing.T, m call.Module, offset int) []int32 {
	both := make([]int32, 6*gridLength)
	for i := range both {
		both[i] = int32(i * 7 % 101)
	}
	if _, err := m.Call("k", call.Slice(both[:3*gridLength]), call.Slice(both[offset:][:3*gridLength]), call.Scalar(int32(gridLength))); err != nil {
		t.Fatal(err)
	}
	return both
}

func TestRefusals(t *testing.T) {
	for statement, want := range map[string]string{
		`print("%\n", n);`:            "print cannot run on a GPU",
		`*a = *(uniform new int[n]);`: "new cannot run on a GPU",
		`delete a;`:                   "delete cannot run on a GPU",
		`elsewhere();`:                `cannot call "elsewhere"`,
		`*a = total;`:                 `cannot use "total"`,
	} {
		source := "extern void elsewhere(); extern uniform int total;\nstatic void helper(uniform int a[], uniform int n) {\n" + statement +
			"\n}\nexport void k(uniform int a[], uniform int n) { helper(a, n); }"
		_, err := compile(t, "gfx942", source, goispc.Object)
		refusal, ok := errors.AsType[*goispc.Error](err)
		if !ok || refusal.Diagnostics[0].Line != 3 || !strings.Contains(refusal.Diagnostics[0].Message, want) {
			t.Errorf("%s: the error is %v, want %q at line 3", statement, err, want)
		}
	}
}
