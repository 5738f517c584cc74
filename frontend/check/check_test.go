package check_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/goispc/goispc/frontend/ast"
	"github.com/goispc/goispc/frontend/check"
	"github.com/goispc/goispc/frontend/preprocess"
	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/frontend/syntax"
	"github.com/goispc/goispc/types"
)

// A library is a standard library made from a short text, which has one function in each declaration.
type library map[string][]syntax.Decl

func (l library) Lookup(name string) []syntax.Decl { return l[name] }

type compilation struct {
	files   source.FileSet
	log     source.Log
	program *ast.Program
}

func (c *compilation) parse(name, text string) *syntax.File {
	tokens := preprocess.Run(name, []byte(text), preprocess.Config{}, &c.files, &c.log).Tokens
	if c.log.Errors() > 0 {
		return &syntax.File{}
	}
	return syntax.Parse(tokens, nil, &c.log)
}

// compile checks text for a gang of 8, and verifies the tree if there is one.
func compile(t *testing.T, text, libraryText string) *compilation {
	t.Helper()
	c, lib := &compilation{}, library{}
	for _, d := range c.parse("library", libraryText).Decls {
		f, ok := d.(*syntax.FuncDecl)
		if !ok {
			f = d.(*syntax.TemplateDecl).Func
		}
		lib[f.Declarator.Name.Name] = append(lib[f.Declarator.Name.Name], d)
	}
	file := c.parse("test.ispc", text)
	if c.log.Errors() > 0 {
		return c
	}
	c.program = check.Check(file, check.Config{Layout: types.Layout{Lanes: 8}, MaskBits: 32, Library: lib}, &c.log)
	if (c.program == nil) != (c.log.Errors() > 0) {
		t.Errorf("the program is %v after %d errors", c.program, c.log.Errors())
	}
	if c.program != nil {
		for _, fault := range verify(c.program) {
			t.Error(fault)
		}
	}
	return c
}

func mustCompile(t *testing.T, text, libraryText string) *ast.Program {
	t.Helper()
	c := compile(t, text, libraryText)
	if c.program == nil {
		t.Fatal(c.files.Report(c.log.Diagnostics[0]))
	}
	return c.program
}

func eachFile(t testing.TB, visit func(name, text string)) {
	names, err := filepath.Glob("testdata/*.ispc")
	if err != nil || len(names) == 0 {
		t.Fatalf("no test data: %v", err)
	}
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		visit(name, string(text))
	}
}

var expectation = regexp.MustCompile(`/\* (ERROR|WARNING) (".*") \*/`)

// TestDiagnostics wants one diagnostic on each line that has an ERROR or WARNING comment, and no other.
func TestDiagnostics(t *testing.T) {
	eachFile(t, func(name, text string) {
		t.Run(filepath.Base(name), func(t *testing.T) {
			c, lines := compile(t, text, ""), strings.Split(text, "\n")
			for _, d := range c.log.Diagnostics {
				line := &lines[c.files.Position(d.Span.Start).Line-1]
				if !expects(*line, d) {
					t.Errorf("unexpected: %s", c.files.Report(d))
				}
				*line = ""
			}
			for i, line := range lines {
				if want := expectation.FindString(line); want != "" {
					t.Errorf("%s:%d: missing: %s", name, i+1, want)
				}
			}
		})
	})
}

func expects(line string, d *source.Diagnostic) bool {
	m := expectation.FindStringSubmatch(line)
	if m == nil {
		return false
	}
	part, err := strconv.Unquote(m[2])
	return err == nil && (m[1] == "ERROR") == (d.Severity == source.Error) && strings.Contains(d.Message, part)
}

func symbols(p *ast.Program) []string {
	var list []string
	for _, f := range p.Funcs {
		list = append(list, f.Symbol)
	}
	return list
}

func TestSymbols(t *testing.T) {
	p := mustCompile(t, `
		typedef struct { int a; } Pair;
		template <typename T, int N> T scale(T a) { return a * N; }
		unmasked void update(const Pair &p, uniform float a[], bool<2> b);
		extern "C" void plain(int a);
		__attribute__((unmangled)) void bare(int a);
		export void entry(uniform int n) { scale<int, 3>(n); }`, "")
	want := []string{
		"update___UM_REFs_5B__c_vyPair_5D_un_3C_unf_3E_vyb_3C_2_3E_", "plain", "bare", "entry___uni", "scale___vyiCuni3___vyi",
	}
	if got := symbols(p); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

const smallLibrary = `
	template <typename T> T __builtin_root(T x);
	float half(float x) { return x / 2; }
	float quarter(float x) { return half(half(__builtin_root(x))); }
	float unused(float x) { return undeclared; }
	template <typename T> T negate(T x) { return -x; }`

func TestLibraryIsLazyAndReplaceable(t *testing.T) {
	p := mustCompile(t, `float half(float x) { return quarter(x); }`, smallLibrary)
	if got, want := symbols(p), []string{"half___vyf", "quarter___vyf", "half___vyf.1"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := dump(p.Funcs[1].Body.Stmts[0].(*ast.Return).Value); !strings.Contains(got, "half___vyf.1(builtin root(x))") {
		t.Errorf("the library must call its own functions, but has %s", got)
	}
}

func TestLibraryErrorsPointAtTheCall(t *testing.T) {
	c := compile(t, "void f(bool b) {\n negate(b); }", smallLibrary)
	if len(c.log.Diagnostics) != 1 {
		t.Fatalf("got %d diagnostics, want 1", len(c.log.Diagnostics))
	}
	if at := c.files.Position(c.log.Diagnostics[0].Span.Start).String(); at != "test.ispc:2:2" {
		t.Errorf("the error is at %s, want test.ispc:2:2", at)
	}
}

func TestStaticInitializers(t *testing.T) {
	p := mustCompile(t, `
		struct S { int8 tag; float xs[3]; };
		void f();
		uniform S s[2] = {{1, {2}}};
		uniform float *uniform p = &s[1].xs[2] - 1;
		void (*uniform g)() = f;
		uniform int8<2> v = 7;
		const int lanes = programIndex & 1;`, "")
	for i, want := range []string{"{{1 {2}}}", "&s+24", "&f+0", "{7 7}", "[0 1 0 1 0 1 0 1]"} {
		if got := dump(p.Globals[i].Init); got != want {
			t.Errorf("%s starts as %s, want %s", p.Globals[i].Name, got, want)
		}
	}
}

func TestWhereLanesPart(t *testing.T) {
	for body, want := range map[string]bool{
		"while (u) { if (u) break; }":                                  false,
		"while (v) {}":                                                 true,
		"while (u) { if (v) continue; }":                               true,
		"while (u) { while (u) if (v) break; }":                        false,
		"while (u) { switch (v) { case 0: break; } }":                  false,
		"while (u) { switch (v) { case 0: continue; } }":               true,
		"while (u) { switch (u) { case 0: if (v) break; continue; } }": true,
	} {
		p := mustCompile(t, "void f(uniform int u, int v) {"+body+"}", "")
		if got := p.Funcs[0].Body.Stmts[0].(*ast.Loop).Varying; got != want {
			t.Errorf("%s: Varying is %v, want %v", body, got, want)
		}
	}
}

// Each struct holds two of the one before, so any walk through the members would never end.
func TestNestedStructsAreNotSearched(t *testing.T) {
	var text strings.Builder
	text.WriteString("struct S0 { int8 a; };\n")
	for i := range 36 {
		fmt.Fprintf(&text, "struct S%d { S%d a, b; };\n", i+1, i)
	}
	text.WriteString("const uniform int64 size = sizeof(uniform S36); void f(S36 &a, uniform S36 b[]) { a = b[programIndex]; }")
	if got := dump(mustCompile(t, text.String(), "").Globals[0].Init); got != strconv.Itoa(1<<36) {
		t.Errorf("the size is %s, want 1<<36", got)
	}
}

// FuzzCheck looks for panics, and for trees that break the promises of package ast.
func FuzzCheck(f *testing.F) {
	eachFile(f, func(_, text string) { f.Add(text) })
	for _, test := range expressions {
		f.Add(prelude + "void f() { " + test.source + "; }")
	}
	f.Fuzz(func(t *testing.T, text string) { compile(t, text, smallLibrary) })
}
