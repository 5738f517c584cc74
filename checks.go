package goispc

import (
	"slices"

	"github.com/goispc/goispc/codegen/dispatch"
	"github.com/goispc/goispc/link/signature"
	"github.com/goispc/goispc/opt/bounds"
	"github.com/goispc/goispc/types"
)

// checks describes the exports to the bounds checks, or returns nil if there are to be none.
func (b *build) checks() *bounds.Config {
	if !b.CheckBounds {
		return nil
	}
	b.out.checked = true
	config := &bounds.Config{Files: b.out.Files, Log: &b.log, Exports: map[string]bounds.Export{}}
	for _, f := range b.out.Program.Funcs {
		if !dispatch.IsEntry(f) {
			continue
		}
		export := bounds.Export{Unchecked: b.unchecked[f.Name]}
		for _, p := range f.Params {
			if t := p.Type; t.Kind == types.Pointer || t.Kind == types.Reference {
				slice := bounds.Slice{Name: p.Name}
				if elem := signature.Describe(t.Elem, b.out.Program.Layout); elem != nil {
					slice.Unit = elem.Size
				}
				export.Slices = append(export.Slices, slice)
			}
		}
		config.Exports[f.Name] = export
	}
	return config
}

// SizePrefix starts the names of the parameters that [Code.CheckBounds] adds to an export.
const SizePrefix = "sizeof "

// withSizes adds the parameters that bounds checks give an export.
func (a *Artifact) withSizes(f *signature.Function) *signature.Function {
	for _, p := range slices.Clone(f.Params) {
		if a.checked && p.Type.Kind == signature.Pointer {
			f.Params = append(f.Params, signature.Field{Name: SizePrefix + p.Name, Type: signature.Scalar(signature.Int64)})
		}
	}
	return f
}
