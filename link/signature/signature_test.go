package signature_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/goispc/goispc/link/signature"
	"github.com/goispc/goispc/types"
)

func structOf(name string, members ...*types.Type) *types.Type {
	def := &types.StructDef{Name: name, Defined: true}
	for _, m := range members {
		def.Fields = append(def.Fields, types.Field{Name: "m", Type: m})
	}
	return &types.Type{Kind: types.Struct, Variability: types.Uniform, Struct: def}
}

func TestDescriptionsSurviveTheSection(t *testing.T) {
	float := types.Basic(types.Float, types.Uniform)
	list := structOf("List", float)
	list.Struct.Fields = append(list.Struct.Fields, types.Field{Name: "next", Type: types.PointerTo(list, types.Uniform)})
	huge := float
	for range 30 {
		huge = structOf("Pair", huge, huge)
	}
	f := &signature.Function{Name: "f", Symbol: "f_avx2"}
	for _, pointee := range []*types.Type{
		types.Basic(types.Void, types.Uniform), types.Basic(types.Int8, types.Varying), types.VectorOf(float, 3), list, huge,
	} {
		described := signature.Describe(types.PointerTo(pointee, types.Uniform), types.Layout{Lanes: 8})
		f.Params = append(f.Params, signature.Field{Name: "p", Type: described})
	}
	if got, want := f.String(), "void f(void *p, int8[8] *p, float[3] *p, struct List *p, struct Pair *p)"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	table := signature.Table{Version: signature.Version, Target: "avx2-i32x8", Exports: []*signature.Function{f}}
	got, err := signature.Decode(append(table.Encode(), table.Encode()...))
	if err != nil || !reflect.DeepEqual(got, []signature.Table{table, table}) {
		t.Errorf("two merged sections give %d tables, %v", len(got), err)
	}
}

func TestDecodeRefuses(t *testing.T) {
	result := func(typ string) string { return `{"version":1,"exports":[{"name":"f","result":` + typ + `}]}` }
	const word = `{"kind":"int32","size":4,"align":4}`
	for section, want := range map[string]string{
		`{"version":2,"exports":7}`: "format version 2",
		`{"version":1,"exp`:         "damaged",
		`{}`:                        "no format version",
		result(`{"kind":"int32","size":2,"align":4}`):                                              "impossible",
		result(`{"kind":"array","size":8,"align":4,"len":3,"elem":` + word + `}`):                  "impossible",
		result(`{"kind":"struct","size":8,"align":4,"fields":[{"offset":6,"type":` + word + `}]}`): "impossible",
	} {
		if _, err := signature.Decode([]byte(section)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", section, err, want)
		}
	}
}
