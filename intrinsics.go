package goispc

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/goispc/goispc/targets"
	"github.com/goispc/goispc/targets/llvm"
	"github.com/goispc/goispc/types"
)

// A spelling is the name that LLVM has for a scalar type.
type spelling struct {
	kind types.Kind
	llvm string
}

// spellings are in the order in which a free result type is tried.
var spellings = []spelling{
	{types.Int32, "i32"}, {types.Int64, "i64"}, {types.Int16, "i16"}, {types.Int8, "i8"}, {types.Bool, "i1"},
	{types.Float, "float"}, {types.Double, "double"}, {types.Float16, "half"}, {types.Pointer, "ptr"},
	{types.Uint32, "i32"}, {types.Uint64, "i64"}, {types.Uint16, "i16"}, {types.Uint8, "i8"}, {types.Enum, "i32"},
}

// intrinsics asks libLLVM for the types of calls such as @llvm.sqrt(x).
type intrinsics struct{ target *targets.Target }

func (in intrinsics) signature(name string, args []*types.Type) (*types.Signature, error) {
	library, err := llvm.Load()
	if err != nil {
		return nil, err
	}
	params := make([]string, len(args))
	for i, t := range args {
		if params[i] = in.spell(t); params[i] == "" {
			return nil, fmt.Errorf("an intrinsic takes numbers, pointers and uniform short vectors of numbers, not %s", t)
		}
	}
	found, err := library.Intrinsic(in.target, name, params, in.possibleResults(name, params))
	if err != nil {
		return nil, err
	}
	var parts []*types.Type
	for i, text := range append(found.Params, found.Result) {
		t := in.parse(text, args[min(i, len(args)):], args)
		if t == nil {
			return nil, fmt.Errorf("it uses %s, which is no type of a gang of %d", text, in.target.Width)
		}
		parts = append(parts, t)
	}
	return &types.Signature{Params: parts[:len(found.Params)], Result: parts[len(found.Params)], Unmasked: true}, nil
}

// spell returns "" for a type that is neither a scalar nor a uniform short vector of numbers.
func (in intrinsics) spell(t *types.Type) string {
	if t.Kind == types.Vector && t.IsUniform() && t.Elem.Kind != types.Bool {
		return fmt.Sprintf("<%d x %s>", t.Len, in.spell(t.Elem))
	}
	i := slices.IndexFunc(spellings, func(s spelling) bool { return s.kind == t.Kind })
	switch {
	case i < 0 || t.IsSlice():
		return ""
	case t.IsVarying():
		return fmt.Sprintf("<%d x %s>", in.target.Width, spellings[i].llvm)
	}
	return spellings[i].llvm
}

// parse returns a type that LLVM spells as text, or nil. LLVM's integers have no
// sign and its pointers no element, so these are taken from an argument if one fits.
func (in intrinsics) parse(text string, preferred, args []*types.Type) *types.Type {
	if text == "void" {
		return types.Basic(types.Void, types.Uniform)
	}
	if strings.HasSuffix(text, "*") { // LLVM 15
		text = "ptr"
	}
	for _, t := range slices.Concat(preferred[:min(1, len(preferred))], args, scalarTypes()) {
		if in.spell(t) == text {
			return t.WithConst(false)
		}
	}
	return nil
}

func scalarTypes() []*types.Type {
	var all []*types.Type
	for _, v := range []types.Variability{types.Varying, types.Uniform} {
		for _, s := range spellings {
			if s.kind == types.Pointer {
				all = append(all, types.PointerTo(types.Basic(types.Int8, types.Uniform), v))
			} else {
				all = append(all, types.Basic(s.kind, v))
			}
		}
	}
	return all
}

// possibleResults lists the types that an overloaded intrinsic may return, likeliest first:
// the one in its name, as in llvm.fptosi.sat.v8i16.v8f32, then those of its arguments.
func (in intrinsics) possibleResults(name string, params []string) []string {
	var results []string
	if m := regexp.MustCompile(`\.(?:v(\d+))?([if]\d+)\b`).FindStringSubmatch(name); m != nil {
		named := strings.NewReplacer("f16", "half", "f32", "float", "f64", "double").Replace(m[2])
		if m[1] != "" {
			named = fmt.Sprintf("<%s x %s>", m[1], named)
		}
		results = append(results, named)
	}
	for _, p := range slices.Backward(params) {
		results = append(results, p)
	}
	results = append(results, "void")
	for _, t := range scalarTypes() {
		results = append(results, in.spell(t))
	}
	return distinct(results, func(result string) string { return result })
}
