package goispc

import (
	"fmt"
	"strings"
	"testing"

	"github.com/goispc/goispc/targets"
	"github.com/goispc/goispc/types"
)

func TestIntrinsicSignatures(t *testing.T) {
	uniform := func(k types.Kind) *types.Type { return types.Basic(k, types.Uniform) }
	varying := func(k types.Kind) *types.Type { return types.Basic(k, types.Varying) }
	float, pointer := varying(types.Float), types.PointerTo(uniform(types.Float), types.Uniform)
	for _, c := range []struct {
		name string
		args []*types.Type
		want string
	}{
		{"llvm.sqrt.f32", []*types.Type{float}, "varying float (varying float)"},
		{"llvm.uadd.sat", []*types.Type{uniform(types.Uint8), uniform(types.Uint8)}, "uniform uint8 (uniform uint8, uniform uint8)"},
		{"llvm.vector.reduce.fadd", []*types.Type{uniform(types.Float), float}, "uniform float (uniform float, varying float)"},
		{"llvm.fptosi.sat.v8i16.v8f32", []*types.Type{float}, "varying int16 (varying float)"},
		{"llvm.memset", []*types.Type{pointer, uniform(types.Int8), uniform(types.Int64), uniform(types.Bool)}, "void (uniform float * uniform,"},
		{"llvm.matrix.transpose.v8f32.i32.i32", []*types.Type{float, uniform(types.Int32), uniform(types.Int32)}, "varying float (varying float, uniform int32"},
		{"llvm.x86.avx.addsub.ps.256", []*types.Type{uniform(types.Int32), float}, "varying float (varying float, varying float)"},
		{"llvm.readcyclecounter", nil, "uniform int64 ()"},
		{"llvm.x86.sse.rcp.ps", []*types.Type{float}, "<4 x float>, which is no type of a gang of 8"},
		{"llvm.x86.sse.rcp.ps", []*types.Type{types.VectorOf(uniform(types.Float), 4)}, "uniform float<4> (uniform float<4>)"},
		{"llvm.sqrt", []*types.Type{varying(types.Int32)}, "no form of it takes (<8 x i32>)"},
		{"llvm.nothing", nil, "has no such intrinsic"},
	} {
		sig, err := intrinsics{targets.Default(targets.AVX2)}.signature(c.name, c.args)
		got := fmt.Sprint(err)
		if err == nil {
			got = sig.Declaration("")
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("@%s: got %s, want %s", c.name, got, c.want)
		}
	}
}
