package types

import "testing"

func structOf(name string, v Variability, members ...*Type) *Type {
	def := &StructDef{Name: name, Defined: true}
	for _, t := range members {
		def.Fields = append(def.Fields, Field{Type: t})
	}
	return &Type{Kind: Struct, Variability: v, Struct: def}
}

func TestLayoutAndSpelling(t *testing.T) {
	mixed := structOf("S", Uniform, Basic(Int8, Unbound), Basic(Double, Unbound), Basic(Int16, Uniform))
	floats := Basic(Float, Uniform)
	tests := []struct {
		t            *Type
		text, symbol string
		size, align  int64
	}{
		{Basic(Bool, Varying), "varying bool", "vyb", 8, 8},
		{Basic(Uint64, Uniform).WithConst(true), "const uniform uint64", "CunU", 8, 8},
		{PointerTo(floats.WithConst(true), Varying), "const uniform float * varying", "vy_3C_Cunf_3E_", 64, 64},
		{ReferenceTo(floats), "uniform float &", "REFunf", 8, 8},
		{ArrayOf(ArrayOf(floats, 3), 2), "uniform float[2][3]", "unf_5B_3_5D__5B_2_5D_", 24, 4},
		{VectorOf(floats, 2), "uniform float<2>", "unf_3C_2_3E_", 16, 16},
		{VectorOf(floats, 5), "uniform float<5>", "unf_3C_5_3E_", 32, 32},
		{VectorOf(Basic(Int8, Uniform), 3), "uniform int8<3>", "unt_3C_3_3E_", 4, 4},
		{VectorOf(Basic(Float, Varying), 3), "varying float<3>", "vyf_3C_3_3E_", 96, 32},
		{mixed, "uniform struct S", "s_5B_unS_5D_", 24, 8},
		{mixed.WithVariability(Varying).WithConst(true), "const varying struct S", "s_5B__c_vyS_5D_", 192, 64},
		{structOf("P", 4, Basic(Int16, Unbound), Basic(Float, Unbound)), "soa<4> struct P", "s_5B_soa<4>P_5D_", 24, 4},
		{structOf("Empty", Uniform), "uniform struct Empty", "s_5B_unEmpty_5D_", 1, 1},
	}
	layout := Layout{Lanes: 8}
	for _, test := range tests {
		if text, symbol := test.t.String(), test.t.Mangle(); text != test.text || symbol != test.symbol {
			t.Errorf("%s: spelled %q and %q, want the symbol %q", test.text, text, symbol, test.symbol)
		}
		if size, align := layout.Size(test.t), layout.Align(test.t); size != test.size || align != test.align {
			t.Errorf("%s: size %d and alignment %d, want %d and %d", test.text, size, align, test.size, test.align)
		}
	}
}

func TestMembersFollowTheirStruct(t *testing.T) {
	pointer := PointerTo(Basic(Float, Unbound), Unbound)
	s := structOf("S", Varying, pointer, Basic(Int32, Uniform), ArrayOf(Basic(Int8, Unbound), 2)).WithConst(true)
	for i, want := range []string{"uniform float * const varying", "const uniform int32", "const varying int8[2]"} {
		if got := s.Part(i).String(); got != want {
			t.Errorf("member %d is %s, want %s", i, got, want)
		}
	}
	if offset := (Layout{Lanes: 4}).Offset(s, 2); offset != 36 {
		t.Errorf("the last member is at %d, want 36", offset)
	}
}

func TestIdentical(t *testing.T) {
	plain := PointerTo(Basic(Float, Uniform), Uniform)
	toConst := PointerTo(Basic(Float, Uniform).WithConst(true), Uniform)
	if Identical(plain, toConst) || !IdenticalIgnoringConst(plain, toConst) {
		t.Error("const behind a pointer must matter to Identical alone")
	}
	if Identical(structOf("S", Uniform), structOf("S", Uniform)) {
		t.Error("two declarations of one name are different types")
	}
}
