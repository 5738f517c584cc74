package check_test

import (
	"testing"

	"github.com/goispc/goispc/frontend/ast"
)

const prelude = `
enum Color { RED, GREEN = 4, BLUE };
struct P { float x; int a[2]; };
struct Mixed { uniform int n; float x; };
const uniform int four = 4;
int i; int8 b; float x; float16 h; uniform int u; uniform uint64 big;
float<3> v; uniform float table[4][4]; uniform P ps[4]; Mixed m; soa<8> P cols[2];
uniform float *uniform p;
P make(); P operator+(P a, int b); int &slot();
void pick(uniform float a); void pick(int a); void pick(float a); void pick(uniform int64 a);
void point(const uniform float *uniform a); void point(uniform float *uniform a); void point(void *uniform a);
void mode(uniform int a); void mode(void *uniform a);
void view(const float &a, uniform int n = 2);
template <typename T> T same(T a, T b);
template <typename T> T flip(varying T a);
template <typename T, int N> T first(T<N> a);
template <typename T> T first(T a);
template <typename T, int N> T last(const T (&a)[N]);
`

// expressions gives the type and the tree of each expression, in the notation of dump.
var expressions = []struct{ source, typ, tree string }{
	// Constants.
	{"2147483648", "uniform uint32", "2147483648"},
	{"1ll << 40", "uniform int64", "1099511627776"},
	{"-7 / 2 + -7 % 2", "uniform int32", "-4"},
	{"-8 >> 1", "uniform int32", "-4"},
	{"-1 < 1u", "uniform bool", "0"},
	{"(int8)200 + (int8)100", "uniform int8", "44"},
	{"(int)-2.9", "uniform int32", "-2"},
	{"1 / 3.0f", "uniform float", "0.33333334"},
	{"(float)16777217", "uniform float", "1.6777216e+07"},
	{"(float)(float16)2049", "uniform float", "2048"},
	{"(float)(float16)65520", "uniform float", "+Inf"},
	{"(float)(float16)-0.00000004", "uniform float", "-5.9604645e-08"},
	{"(float)(0.5f16 + 0.25f16)", "uniform float", "0.75"},
	{"0.0 / 0.0 != 0.0 / 0.0", "uniform bool", "1"},
	{"BLUE | GREEN", "uniform enum Color", "5"},
	{"four * programCount", "uniform int32", "32"},
	{"programIndex < four ? 1 : 2", "varying int32", "[1 1 1 1 2 2 2 2]"},
	{"sizeof(P) + sizeof(uniform float<3>)", "uniform uint32", "112"},
	{"false && u", "uniform bool", "0"},
	{"1 / 0", "uniform int32", "Binary(/ 1 0)"},

	// Operators.
	{"b + b", "varying int8", "Binary(+ b b)"},
	{"i + h", "varying float16", "Binary(+ Convert(i) h)"},
	{"x + big", "varying uint64", "Binary(+ Convert(x) Convert(big))"},
	{"(uniform int8)u << i", "varying int8", "Binary(<< Convert(Convert(u)) Convert(i))"},
	{"v * 2", "varying float<3>", "Binary(* v Convert(2))"},
	{"v > 0 && u", "varying bool<3>", "Binary(& Binary(> v Convert(0)) Convert(Convert(Convert(u))))"},
	{"u || i", "varying bool", "Logical(|| Convert(u) Convert(i))"},
	{"2 + p - table[0]", "uniform int64", "PtrDiff(PtrAdd(+ p 2) Convert(Index(table 0)))"},
	{"i ? p : NULL", "uniform float * varying", "Cond(Convert(i) Convert(p) 0)"},
	{"b += 1", "varying int8", "Update(+ b 1)"},

	// Places.
	{"table[i][1]", "varying float", "Index(Index(table i) 1)"},
	{"&ps[i].a[0]", "uniform int32 * varying", "AddrOf(Index(Member(Index(ps i)) 0))"},
	{"p[b]", "varying float", "Deref(PtrAdd(+ p Convert(b)))"},
	{"m.n", "uniform int32", "Member(m)"},
	{"cols[u].x", "uniform float", "Member(Deref(PtrAdd(+ Convert(Convert(cols)) u)))"},
	{"make().x", "varying float", "Member(Temp(make___()))"},
	{"v.zy", "varying float<2>", "Swizzle(v)"},
	{"slot() = 1", "varying int32", "Assign(Deref(slot___()) 1)"},

	// Calls.
	{"pick(u)", "void", "pick___unI(Convert(u))"},
	{"pick(b)", "", ""},
	{"pick(1.0)", "void", "pick___unf(1)"},
	{"pick(h)", "void", "pick___vyf(Convert(h))"},
	{"point(table[0])", "void", "point___un_3C_unf_3E_(Convert(Index(table 0)))"},
	{"point(ps)", "void", "point___un_3C_unv_3E_(Convert(Convert(ps)))"},
	{"mode(RED)", "void", "mode___uni(0)"},
	{"mode(NULL)", "void", "mode___un_3C_unv_3E_(0)"},
	{"view(x + x)", "void", "view___REFCvyfuni(AddrOf(Temp(Binary(+ x x))) 2)"},
	{"(m, make() + 1).x", "varying float", "Member(Temp(Comma(AddrOf(m) operator+___s_5B_vyP_5D_vyi(make___() 1))))"},
	{"same(u, i)", "varying int32", "same___vyi___vyivyi(Convert(u) i)"},
	{"flip(x)", "uniform float", "flip___unf___vyf(x)"},
	{"first(v)", "varying float", "first___vyfCuni3___vyf_3C_3_3E_(v)"},
	{"last(table[0])", "uniform float", "last___unfCuni4___REFCunf_5B_4_5D_(AddrOf(Index(table 0)))"},
}

func TestExpressions(t *testing.T) {
	for _, test := range expressions {
		t.Run(test.source, func(t *testing.T) {
			c := compile(t, prelude+"void f() { "+test.source+"; }", "")
			typ, tree := "", "" // of an expression that is refused
			for _, f := range funcsOf(c.program) {
				if f.Name == "f" {
					x := f.Body.Stmts[0].(*ast.ExprStmt).X
					typ, tree = x.Type().String(), dump(x)
				}
			}
			if typ != test.typ || tree != test.tree {
				t.Errorf("got %s %s, want %s %s", typ, tree, test.typ, test.tree)
			}
		})
	}
}

func funcsOf(p *ast.Program) []*ast.Func {
	if p == nil {
		return nil
	}
	return p.Funcs
}
