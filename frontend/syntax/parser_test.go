package syntax_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/goispc/goispc/frontend/preprocess"
	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/frontend/syntax"
	"github.com/goispc/goispc/frontend/token"
)

type outerNames struct{}

func (outerNames) Kind(name string) syntax.NameKind {
	return map[string]syntax.NameKind{"Outer": syntax.TypeName, "outer": syntax.TemplateName}[name]
}

// parse returns the tree of text, and its diagnostics as "line: severity message".
func parse(text string) (*syntax.File, []string) {
	var files source.FileSet
	var log source.Log
	file := syntax.Parse(preprocess.Run("test.ispc", []byte(text), preprocess.Config{}, &files, &log).Tokens, outerNames{}, &log)
	var said []string
	for _, d := range log.Diagnostics {
		said = append(said, fmt.Sprintf("%d: %s %s", files.Position(d.Span.Start).Line, d.Severity, d.Message))
	}
	return file, said
}

// show writes a node as (Type fields...), leaving out spans and zero fields. A true field shows as its name.
func show(v reflect.Value) string {
	switch n := v.Interface().(type) {
	case *syntax.Ident:
		return n.Name
	case *syntax.NamedType:
		return n.Name
	case *syntax.BasicType:
		return n.Kind.String()
	case *syntax.IntLit:
		return fmt.Sprint(n.Value)
	case *syntax.FloatLit:
		return fmt.Sprint(n.Value)
	}
	var parts []string
	switch v.Kind() {
	case reflect.Interface:
		return show(v.Elem())
	case reflect.Slice:
		for i := range v.Len() {
			parts = append(parts, show(v.Index(i)))
		}
		return "[" + strings.Join(parts, " ") + "]"
	case reflect.Pointer:
		for field, value := range v.Elem().Fields() {
			switch {
			case field.Name == "Extent", value.IsZero(), value.Kind() == reflect.Slice && value.Len() == 0:
			case value.Kind() == reflect.Bool:
				parts = append(parts, field.Name)
			default:
				parts = append(parts, show(value))
			}
		}
		return "(" + strings.Join(slices.Insert(parts, 0, v.Elem().Type().Name()), " ") + ")"
	default:
		return fmt.Sprint(v.Interface())
	}
}

func read(t testing.TB, name string) string {
	t.Helper()
	content, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

type treeCase struct {
	text, tree string
	inBody     bool
}

func treeCases(t testing.TB) (cases []treeCase) {
	for _, m := range regexp.MustCompile(`(?m)^(in: )?(.+)\n\t(.+)`).FindAllStringSubmatch(read(t, "testdata/trees.txt"), -1) {
		c := treeCase{m[2], m[3], m[1] != ""}
		if c.inBody {
			c.text = "typedef int T; void f() {" + c.text + "}"
		}
		cases = append(cases, c)
	}
	return cases
}

func TestTrees(t *testing.T) {
	for _, c := range treeCases(t) {
		file, said := parse(c.text)
		if said != nil {
			t.Errorf("%s\n%q", c.text, said)
			continue
		}
		got := show(reflect.ValueOf(file.Decls))
		if c.inBody {
			got = show(reflect.ValueOf(file.Decls[1].(*syntax.FuncDecl).Body.Stmts))
		}
		if got != "["+c.tree+"]" {
			t.Errorf("%s\n got %s\nwant [%s]", c.text, got, c.tree)
		}
	}
}

func TestDiagnostics(t *testing.T) {
	names, _ := filepath.Glob("testdata/*.ispc")
	for _, name := range names {
		text := read(t, name)
		var want []string
		for i, line := range strings.Split(text, "\n") {
			for _, comment := range strings.Split(line, " // ")[1:] {
				severity, message, _ := strings.Cut(comment, " ")
				want = append(want, fmt.Sprintf("%d: %s %s", i+1, strings.ToLower(severity), message))
			}
		}
		if _, got := parse(text); !slices.Equal(got, want) {
			t.Errorf("%s:\n got %s\nwant %s", name, strings.Join(got, "\n     "), strings.Join(want, "\n     "))
		}
	}
}

func TestSpans(t *testing.T) {
	const text = "int f() { return (a + b) * g(c); }"
	file, _ := parse(text)
	ret := file.Decls[0].(*syntax.FuncDecl).Body.Stmts[0].(*syntax.Return)
	product := ret.X.(*syntax.Binary)
	for want, node := range map[string]syntax.Node{
		text: file.Decls[0], "return (a + b) * g(c);": ret, "(a + b) * g(c)": product, "a + b": product.X, "g(c)": product.Y,
	} {
		if got := text[node.Span().Start-1 : node.Span().End-1]; got != want {
			t.Errorf("a node spans %q, want %q", got, want)
		}
	}
}

func TestLimits(t *testing.T) {
	const nests, operators = "nests more than", "operators"
	for _, c := range []struct {
		before, open, middle, shut, after string
		allowed                           int
		complaint                         string
	}{
		{"int x = ", "(", "1", ")", ";", syntax.MaxNesting, nests},
		{"int x = ", "~", "1", "", ";", syntax.MaxNesting, nests},
		{"int x = ", "a = ", "1", "", ";", syntax.MaxNesting, nests},
		{"int x = ", "a ? b : ", "1", "", ";", syntax.MaxNesting, nests},
		{"int x = ", "{", "1", "}", ";", syntax.MaxNesting, nests},
		{"int ", "(", "x", ")", ";", syntax.MaxNesting, nests},
		{"int ", "*", "x", "", ";", syntax.MaxNesting, nests},
		{"", "struct {", "", "} s;", "", syntax.MaxNesting / 2, nests},
		{"", `extern "C" {`, "", "}", "", syntax.MaxNesting, nests},
		{"void f() ", "{", "", "}", "", syntax.MaxNesting, nests},
		{"void f() {", "if (a) ; else ", ";", "", "}", syntax.MaxNesting, nests},
		{"int x = ", "a + ", "1", "", ";", syntax.MaxOperators, operators},
		{"int x = a", ".b", "", "", ";", syntax.MaxOperators, operators},
	} {
		repeated := func(n int) string {
			return c.before + strings.Repeat(c.open, n) + c.middle + strings.Repeat(c.shut, n) + c.after
		}
		if _, said := parse(repeated(c.allowed - 10)); said != nil {
			t.Errorf("%s, within the limit: %q", repeated(2), said)
		}
		if _, said := parse(repeated(c.allowed + 10)); len(said) != 1 || !strings.Contains(said[0], c.complaint) {
			t.Errorf("%s, past the limit: %q", repeated(2), said)
		}
	}
	if _, said := parse("int table[] = {" + strings.Repeat("1 + 1, ", syntax.MaxOperators+10) + "};"); said != nil {
		t.Errorf("a long table: %q", said)
	}
	if _, said := parse(strings.Repeat("1;", 1000)); len(said) != 20 {
		t.Errorf("a thousand mistakes give %d errors", len(said))
	}
}

func TestLazyBodySeesParameters(t *testing.T) {
	var log source.Log
	scans := 0
	decl := syntax.ParseLazily(token.Scan("template <typename T> void f(int Outer)", 1), func() []token.Token {
		scans++
		return token.Scan("{ T * a; Outer * b; }", 100)
	}, outerNames{}, &log)
	f := decl.(*syntax.TemplateDecl).Func
	if !f.HasBody() || scans != 0 {
		t.Fatalf("HasBody is %v after %d scans", f.HasBody(), scans)
	}
	const want = "(Block [(DeclStmt (GenDecl (Specs T) [(Declarator a [(Pointer)])])) (ExprStmt (Binary * Outer b))])"
	if got := show(reflect.ValueOf(f.Block())); got != want || f.Block() == nil || scans != 1 {
		t.Errorf("got %s after %d scans", got, scans)
	}
}

// FuzzParse checks that any text parses without a panic, and that every complaint has a line.
func FuzzParse(f *testing.F) {
	for _, c := range treeCases(f) {
		f.Add(c.text)
	}
	f.Add(read(f, "testdata/statements.ispc"))
	f.Add(read(f, "testdata/declarations.ispc"))
	f.Fuzz(func(t *testing.T, text string) {
		_, said := parse(text)
		for _, s := range said {
			if strings.HasPrefix(s, "0:") && !strings.Contains(text, "#") { // #line may say 0
				t.Errorf("no position: %s", s)
			}
		}
	})
}

func BenchmarkParse(b *testing.B) {
	var text strings.Builder
	for _, c := range treeCases(b) {
		text.WriteString(c.text)
	}
	tokens := preprocess.Run("", []byte(text.String()), preprocess.Config{}, &source.FileSet{}, &source.Log{}).Tokens
	for b.Loop() {
		syntax.Parse(tokens, nil, &source.Log{})
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(tokens)), "ns/token")
}
