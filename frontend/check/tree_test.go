package check_test

import (
	"fmt"
	"math"
	"reflect"
	"strings"

	"github.com/goispc/goispc/frontend/ast"
	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/types"
)

// A node is an expression or a statement.
type node interface{ Span() source.Span }

// children returns the nodes directly below n.
func children(n node) []node {
	switch n.(type) {
	case *ast.Break, *ast.Continue: // they point upwards
		return nil
	}
	var list []node
	var search func(v reflect.Value)
	search = func(v reflect.Value) {
		switch v.Kind() {
		case reflect.Struct:
			for i := range v.NumField() {
				search(v.Field(i))
			}
		case reflect.Slice, reflect.Array:
			for i := range v.Len() {
				search(v.Index(i))
			}
		case reflect.Pointer, reflect.Interface:
			if child, ok := v.Interface().(node); ok && !v.IsNil() {
				list = append(list, child)
			}
		}
	}
	search(reflect.ValueOf(n).Elem())
	return list
}

// dump spells x as Kind(operands), with names for variables and symbols for called functions.
func dump(x node) string {
	var parts []string
	if op := reflect.ValueOf(x).Elem().FieldByName("Op"); op.IsValid() {
		parts = append(parts, fmt.Sprint(op))
	}
	for _, child := range children(x) {
		parts = append(parts, dump(child))
	}
	head, operands := reflect.TypeOf(x).Elem().Name(), strings.Join(parts, " ")
	switch x := x.(type) {
	case *ast.VarRef:
		return x.Var.Name
	case *ast.Const:
		return dumpConst(x)
	case *ast.Composite:
		return "{" + operands + "}"
	case *ast.Address:
		if x.Func != nil {
			return fmt.Sprintf("&%s+%d", x.Func.Name, x.Offset)
		}
		return fmt.Sprintf("&%s+%d", x.Var.Name, x.Offset)
	case *ast.Call:
		if head = x.Func.Symbol; x.Func.Builtin != "" {
			head = "builtin " + x.Func.Builtin
		}
	}
	return head + "(" + operands + ")"
}

func dumpConst(k *ast.Const) string {
	switch bits := k.Bits[0]; {
	case len(k.Bits) > 1:
		return fmt.Sprint(k.Bits)
	case k.T.Kind == types.Float:
		return fmt.Sprint(math.Float32frombits(uint32(bits)))
	case k.T.Kind == types.Int32:
		return fmt.Sprint(int32(bits))
	default:
		return fmt.Sprint(bits)
	}
}

// verify lists the ways in which p breaks the promises of package ast.
func verify(p *ast.Program) []string {
	var faults []string
	var visit func(n node)
	visit = func(n node) {
		if !holds(n) {
			faults = append(faults, fmt.Sprintf("malformed %T at %v", n, n.Span()))
		}
		for _, child := range children(n) {
			visit(child)
		}
	}
	for _, f := range p.Funcs {
		if f.Body != nil {
			visit(f.Body)
		}
	}
	for _, v := range p.Globals {
		if v.Init != nil {
			visit(&ast.Decl{Var: v, Init: v.Init})
		}
	}
	return faults
}

func holds(n node) bool {
	has := func(x ast.Expr, t *types.Type) bool { return types.IdenticalIgnoringConst(x.Type(), t) }
	if x, ok := n.(ast.Expr); ok && (x.Type().Kind == types.Invalid || x.Type().Variability == types.Unbound) {
		return false
	}
	switch n := n.(type) {
	case *ast.Binary:
		return has(n.X, n.Y.Type()) && (n.Op.IsComparison() || has(n.X, n.T))
	case *ast.Cond:
		return has(n.Then, n.T) && has(n.Else, n.T)
	case *ast.Assign:
		return has(n.Y, n.X.Type())
	case *ast.Convert:
		return n.T.Kind == types.Void || n.X.Type().Kind == types.Array || n.T.IsVarying() || !n.X.Type().IsVarying()
	case *ast.Decl:
		return n.Init == nil || has(n.Init, n.Var.Type)
	case *ast.If:
		return n.Cond.Type().Kind == types.Bool
	case *ast.Call:
		for i, x := range n.Args {
			if n.Func != nil && !has(x, n.Func.Sig.Params[i]) {
				return false
			}
		}
	}
	return true
}
