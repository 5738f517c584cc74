package goispc

import (
	"fmt"
	"slices"

	"github.com/goispc/goispc/frontend/ast"
	"github.com/goispc/goispc/types"
)

// exportTasks makes a kernel of each task that other objects could launch, if a host can supply its
// arguments and its name is its own. The kernel is an export that launches the task:
//
//	task void blur(uniform float a[])   =>   export void blur(uniform float a[], count0, count1, count2) { launch[count0, count1, count2] blur(a); }
func exportTasks(p *ast.Program) {
	uses := map[string]int{}
	for _, f := range p.Funcs {
		uses[f.Name]++
	}
	for _, f := range p.Funcs {
		forHost := !slices.ContainsFunc(f.Sig.Params, func(t *types.Type) bool { return !t.IsUniform() || t.IsSlice() })
		if f.Sig.Task && f.Body != nil && f.Linkage == ast.Extern && !f.Instance && uses[f.Name] == 1 && f.Symbol != f.Name && forHost {
			p.Funcs = append(p.Funcs, launcher(f))
		}
	}
}

func launcher(task *ast.Func) *ast.Func {
	void := ast.Typed{T: task.Sig.Result, At: task.Span}
	f := &ast.Func{
		Name: task.Name, Symbol: task.Symbol + ".launch", Span: task.Span, Linkage: ast.Export, Launches: true,
		Sig: &types.Signature{Result: task.Sig.Result},
	}
	parameter := func(name string, t *types.Type) ast.Expr {
		v := &ast.Var{Name: name, Span: task.Span, Type: t}
		f.Params, f.Sig.Params = append(f.Params, v), append(f.Sig.Params, t)
		return &ast.VarRef{Place: ast.Place{Typed: ast.Typed{T: t, At: task.Span}, Stored: t}, Var: v}
	}
	launch := &ast.Launch{Typed: void, Call: &ast.Call{Typed: void, Func: task}}
	for i, t := range task.Sig.Params {
		launch.Call.Args = append(launch.Call.Args, parameter(task.Params[i].Name, t))
	}
	for i := range launch.Counts {
		launch.Counts[i] = parameter(fmt.Sprint("taskCount", i), types.Basic(types.Int32, types.Uniform))
	}
	f.Body = &ast.Block{Stmts: []ast.Stmt{&ast.ExprStmt{X: launch}}}
	return f
}
