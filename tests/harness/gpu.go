package harness

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/goispc/goispc"
	"github.com/goispc/goispc/gpu"
	"github.com/goispc/goispc/gpu/interp"
	"github.com/goispc/goispc/opt"
	"github.com/goispc/goispc/targets"
	"github.com/goispc/goispc/tests/call"
)

// hungAfter is the number of instructions after which a test's wave counts as hung.
const hungAfter = 5_000_000

// A GPU is a backend that interprets AMDGPU machine code.
type GPU struct {
	Target      *targets.Target
	IncludeDirs []string
	Defines     []string
}

// Name returns the target's name.
func (g *GPU) Name() string { return g.Target.Name }

// Width returns the number of lanes in a wave.
func (g *GPU) Width() int { return g.Target.Width }

// Load compiles a source to a code object and gives that to the interpreter.
func (g *GPU) Load(path, source string, o opt.Opt) (call.Module, error) {
	options := goispc.Options{Targets: []*targets.Target{g.Target}, Opt: &o, Output: goispc.CodeObject}
	options.NoWarnings, options.IncludeDirs, options.Defines = true, g.IncludeDirs, g.Defines
	result, err := goispc.Compile(context.Background(), goispc.FromString(path, source), options)
	if err != nil {
		return nil, err
	}
	m, err := gpu.Load(&gpu.Emulator{Limit: hungAfter}, result.Artifacts[0].Code)
	if err != nil {
		return nil, err
	}
	return gpuModule{m}, nil
}

type gpuModule struct{ *gpu.Module }

func (m gpuModule) Call(entry string, args ...call.Arg) (printed string, err error) {
	var list []gpu.Arg
	for _, a := range args {
		at := len(list)
		if a.Role == call.Returned {
			at = 0
		}
		list = slices.Insert(list, at, gpu.Arg{Data: a.Bytes, Buffer: a.Role != call.ByValue})
	}
	return "", m.Module.Call(context.Background(), entry, list...)
}

var (
	hostPattern = regexp.MustCompile(`\b(print\(|new |delete\b)`)
	// bodyPattern matches a function's body, which ends on its first line or with a brace in the margin.
	bodyPattern = regexp.MustCompile(`^.*}\n|(?s:^.*?\n})`)
)

// withoutHost adapts cases to a GPU. Those that print or allocate become functions that nothing calls,
// and a failure is a trap, which has no message of its own.
func withoutHost(source string, cases []programCase) (string, []programCase) {
	var kept []programCase
	for _, c := range cases {
		head, plain := "ONCE("+c.name+")", "static void "+c.name+"(uniform double out[], const uniform int id[], uniform int n)"
		if c.each {
			head, plain = "EACH("+c.name+")", "static double "+c.name+"(int x)"
		}
		_, body, _ := strings.Cut(source, head)
		if hostPattern.MatchString(bodyPattern.FindString(body)) || c.prints != "" {
			source = strings.Replace(source, head, plain, 1)
			continue
		}
		if c.fails != "" {
			c.fails = interp.ErrTrap.Error()
		}
		kept = append(kept, c)
	}
	return source, kept
}
