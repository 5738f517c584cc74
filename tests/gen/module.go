package gen

import (
	"context"
	"embed"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/goispc/goispc"
	"github.com/goispc/goispc/codegen/gopkg"
	"github.com/goispc/goispc/tests/kernels"
)

//go:embed testdata
var programs embed.FS

// A Module is a Go module, named "user", in a directory of its own. It can import this one.
type Module struct{ Dir string }

// NewModule makes one that holds the given programs of testdata. It must be called from within this module.
func NewModule(dir string, names ...string) (*Module, error) {
	root, err := (&Module{"."}).Go(nil, "list", "-m", "-f", "{{.Dir}}")
	if err != nil {
		return nil, err
	}
	root = strings.TrimSpace(root)
	for _, name := range []string{"go.mod", "go.sum"} {
		data, err := os.ReadFile(filepath.Join(root, name))
		if err != nil {
			return nil, err
		}
		const own = "github.com/goispc/goispc"
		text := strings.Replace(string(data), "module "+own, fmt.Sprintf("module user\nrequire %s v0.0.0\nreplace %[1]s => %q", own, root), 1)
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			return nil, err
		}
	}
	for _, name := range names {
		program, _ := fs.Sub(programs, "testdata/"+name) // A wrong name fails just below.
		if err := os.CopyFS(filepath.Join(dir, name), program); err != nil {
			return nil, err
		}
	}
	return &Module{dir}, nil
}

// Go runs the go command in the module, with more variables in its environment.
func (m *Module) Go(env []string, args ...string) (string, error) {
	command := exec.CommandContext(context.Background(), "go", args...)
	command.Dir, command.Env = m.Dir, append(append(os.Environ(), "CGO_ENABLED=0", "GOWORK=off"), env...)
	output, err := command.CombinedOutput()
	if err != nil {
		err = fmt.Errorf("%s go %s: %w\n%s", strings.Join(env, " "), strings.Join(args, " "), err, output)
	}
	return string(output), err
}

// Generate writes the package of the given name.
func (m *Module) Generate(name string, sources []goispc.Source, options goispc.Options, unchecked bool) error {
	made, err := goispc.Generate(context.Background(), sources, options, goispc.PackageOptions{Package: gopkg.Package{Name: name}, Unchecked: unchecked})
	if err != nil {
		return err
	}
	err = os.MkdirAll(filepath.Join(m.Dir, name), 0o777)
	for _, f := range made.Files {
		if err == nil {
			err = os.WriteFile(filepath.Join(m.Dir, name, f.Name), f.Data, 0o666)
		}
	}
	return err
}

// Sources returns the sources of kernels.
func Sources(list []kernels.Kernel) (sources []goispc.Source) {
	for _, k := range list {
		sources = append(sources, goispc.FromString(k.Path(), k.Source()))
	}
	return sources
}

const bindings = `package %s

import "github.com/goispc/goispc/tests/call"

// Bindings holds, under each function's name in lower case, what makes a call of it with the
// given arguments. The place for a result comes after the others.
var Bindings = map[string]func([]call.Arg) func(){
%s}
`

// Bind adds a table of its functions to a generated package. They take only numbers and slices.
func (m *Module) Bind(name string) error {
	paths, _ := filepath.Glob(filepath.Join(m.Dir, name, "*_ispc_native.go")) // The pattern is well formed.
	var rows strings.Builder
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for _, d := range file.Decls {
			if f, ok := d.(*ast.FuncDecl); ok {
				fmt.Fprintf(&rows, "%q: func(args []call.Arg) func() {\n%s},\n", strings.ToLower(f.Name.Name), binding(f))
			}
		}
	}
	return os.WriteFile(filepath.Join(m.Dir, name, "bindings.go"), fmt.Appendf(nil, bindings, name, &rows), 0o666)
}

func binding(f *ast.FuncDecl) (body string) {
	var args []string
	for _, field := range f.Type.Params.List {
		for range field.Names {
			elem, isSlice := strings.CutPrefix(types.ExprString(field.Type), "[]")
			body += fmt.Sprintf("a%d := call.Elements[%s](args[%[1]d])%[3]s\n", len(args), elem, map[bool]string{false: "[0]"}[isSlice])
			args = append(args, fmt.Sprint("a", len(args)))
		}
	}
	call := fmt.Sprintf("%s(%s)", f.Name, strings.Join(args, ", "))
	if results := f.Type.Results; results != nil {
		body += fmt.Sprintf("result := &call.Elements[%s](args[%d])[0]\n", types.ExprString(results.List[0].Type), len(args))
		call = "*result = " + call
	}
	return body + "return func() { " + call + " }\n"
}
