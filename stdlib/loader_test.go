package stdlib

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/frontend/syntax"
	"github.com/goispc/goispc/stdlib/internal/index"
)

func TestLookup(t *testing.T) {
	x, err := index.Build(fstest.MapFS{
		"a.ispc": {Data: []byte("#include \"m.isph\"\nF(State)\nF(int)\nvoid f2() {\n#pragma unroll 2\nfor (;;) g<1>(); }")},
		"b.ispc": {Data: []byte("typedef struct State { Mode m; } State;\nenum Mode { On, Off };\ntemplate <int N> void g();")},
		"m.isph": {Data: []byte("#define F(T) T f(T x) { return x; }")},
	})
	if err != nil {
		t.Fatal(err)
	}
	var files source.FileSet
	var log source.Log
	l := New(&files, &log)
	l.index = x
	for name, want := range map[string]struct {
		kind  syntax.NameKind
		count int
	}{
		"f": {syntax.ValueName, 2}, "g": {syntax.TemplateName, 1}, "State": {syntax.TypeName, 1}, "Mode": {syntax.TypeName, 1},
		"Off": {syntax.ValueName, 1}, "A": {}, "f1": {}, "z": {}, "F": {},
	} {
		if kind, count := l.Kind(name), len(l.Lookup(name)); kind != want.kind || count != want.count {
			t.Errorf("%s has kind %d and %d declarations, want %+v", name, kind, count, want)
		}
	}
	if l.Lookup("On")[0] != l.Lookup("Mode")[0] {
		t.Error("an enum is parsed once for each of its names")
	}
	at := l.Lookup("f")[1].Span().Start
	if got := files.Position(at).String(); got != "stdlib/a.ispc:3:1" || !files.File(at).Library {
		t.Errorf("the second f is at %s", got)
	}
	if loop := l.Lookup("f2")[0].(*syntax.FuncDecl).Block().Stmts[0].(*syntax.For); loop.Unroll.Count != 2 || log.Errors() > 0 {
		t.Errorf("the loop has %+v, after %d errors", loop.Unroll, log.Errors())
	}
}

func TestBuildReportsMistakes(t *testing.T) {
	for _, text := range []string{"\nvoid f() { 1 + ; }", "\nUnknown f();", "\nvoid f() {", "\nint x"} {
		if _, err := index.Build(fstest.MapFS{"a.ispc": {Data: []byte(text)}}); err == nil || !strings.HasPrefix(err.Error(), "a.ispc:2:") {
			t.Errorf("%q gives %v", text, err)
		}
	}
}

func TestEveryDeclarationLoads(t *testing.T) {
	var log source.Log
	l := New(&source.FileSet{}, &log)
	for _, line := range strings.Split(strings.TrimSpace(string(library)), "\n")[1:] {
		name, _, _ := strings.Cut(line, "\t")
		if loadBodies(l, name) == 0 {
			t.Errorf("%s is not found", name)
		}
	}
	for _, d := range log.Diagnostics {
		t.Errorf("%s: %s", l.files.Position(d.Span.Start), d.Message)
	}
}

func loadBodies(l *Library, name string) (declarations int) {
	for _, decl := range l.Lookup(name) {
		switch d := decl.(type) {
		case *syntax.FuncDecl:
			d.Block()
		case *syntax.TemplateDecl:
			d.Func.Block()
		}
	}
	return len(l.Lookup(name))
}

func BenchmarkLookup(b *testing.B) {
	for b.Loop() {
		l := New(&source.FileSet{}, &source.Log{})
		l.Lookup("min")
		l.Lookup("reduce_add")
	}
}
