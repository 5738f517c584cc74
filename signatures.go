package goispc

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/goispc/goispc/codegen/dispatch"
	"github.com/goispc/goispc/frontend/ast"
	"github.com/goispc/goispc/link/signature"
	"github.com/goispc/goispc/targets"
	"github.com/goispc/goispc/types"
)

// Exports describes the functions that the artifact defines for C to call. A dispatcher and
// preprocessed text have none.
func (a *Artifact) Exports() []*signature.Function {
	if a.Program == nil {
		return nil
	}
	var exports []*signature.Function
	for _, f := range a.Program.Funcs {
		if dispatch.IsEntry(f) && (f.Linkage == ast.Export || !a.checked) {
			exports = append(exports, a.withSizes(describe(f, a.Program.Layout)))
		}
	}
	return exports
}

func describe(f *ast.Func, layout types.Layout) *signature.Function {
	out := &signature.Function{Name: f.Name, Symbol: f.Name, Result: signature.Describe(f.Sig.Result, layout)}
	for i, t := range f.Sig.Params {
		out.Params = append(out.Params, signature.Field{Name: f.Params[i].Name, Type: signature.Describe(t, layout)})
	}
	return out
}

// signatureSection returns the assembly that puts the signatures in an object that
// could be loaded. System linkers drop the section.
func (b *build) signatureSection() []string {
	t := b.out.Target
	if b.Output != Object && b.Output != CodeObject || t.OS.Format() != targets.ELF {
		return nil
	}
	needed := slices.DeleteFunc(slices.Clone(t.Features), func(f string) bool { return slices.Contains(reservedRegisters, f) })
	table := signature.Table{Target: t.Name, Features: needed, Variant: len(b.Targets) > 1, Exports: b.out.Exports()}
	for _, f := range table.Exports {
		if table.Variant {
			f.Symbol += "_" + t.ISA.Suffix()
		}
	}
	flags := `,"e"`
	if t.Arch == targets.AMDGPU { // a code object runs as it is, and keeps them
		flags = `,""`
	}
	// JSON has no control characters but its final newline, so Go's quoting is the assembler's.
	return []string{".pushsection " + signature.Section + flags, ".ascii " + strconv.Quote(string(table.Encode())), ".popsection"}
}

// ParseSignature describes the function with the given symbol. The text is its type, as
// in "uniform int(uniform float[], uniform int)", after any structs that the type names.
// Parameters may have names. It needs no libLLVM.
func ParseSignature(ctx context.Context, symbol, text string) (*signature.Function, error) {
	const name = "f"
	result, params, ok := strings.Cut(text, "(")
	if !ok {
		return nil, fmt.Errorf("the signature %q has no parameter list; write it as 'uniform int(uniform float[], uniform int)'", text)
	}
	start := strings.LastIndex(result, ";") + 1
	declaration := result[:start] + "export " + result[start:] + " " + name + "(" + params + ";"
	compiled, err := Compile(ctx, FromString("signature", declaration), Options{Output: Checked})
	if err != nil {
		return nil, err
	}
	program := compiled.Artifacts[0].Program
	if len(program.Funcs) == 0 {
		return nil, fmt.Errorf("the signature %q declares no function", text)
	}
	f := describe(program.Funcs[0], program.Layout)
	f.Name, f.Symbol = symbol, symbol
	return f, nil
}
