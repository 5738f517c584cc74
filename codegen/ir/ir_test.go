package ir_test

import (
	"os"
	"strings"
	"testing"

	"github.com/goispc/goispc/codegen/ir"
)

func example(t *testing.T) (string, *ir.Module) {
	t.Helper()
	text, err := os.ReadFile("testdata/all.ir")
	if err != nil {
		t.Fatal(err)
	}
	m, err := ir.Parse(string(text))
	if err != nil {
		t.Fatal(err)
	}
	return string(text), m
}

func TestPrintingUndoesParsing(t *testing.T) {
	if text, m := example(t); m.String() != text {
		t.Errorf("got\n%s\nwant\n%s", m, text)
	}
}

func TestCloneIntoAnotherFunction(t *testing.T) {
	_, m := example(t)
	f := m.Funcs[2]
	g := &ir.Func{Name: f.Name, Sig: f.Sig, Attrs: f.Attrs}
	b, c := &ir.Builder{Region: g.Define()}, ir.Cloner{}
	c.Contents(b, f.Body, g.Body.Params...)
	c.Clone(b, f.Body.Last())
	if err := g.Verify(); err != nil || g.String() != f.String() {
		t.Errorf("got %v\n%s\nwant\n%s", err, g, f)
	}
}

func TestBrokenModulesAreRefused(t *testing.T) {
	text, _ := example(t)
	for _, c := range []struct{ old, new, want string }{
		{"return %4", "return %11", "out of scope"},
		{"return %4", "return %1", "disagree"},
		{"  return %4\n", "", "no terminator"},
		{"%7, 1:i32x4", "%7, 1:i32", "wrong types"},
		{"%8, %6", "%8", "wrong number of arguments"},
		{"break ^15 %16", "break ^15", "disagree"},
		{"gather.unlikely", "glean", `unknown operation "glean"`},
		{"yield %13", "yield %nothing", `unknown value "%nothing"`},
	} {
		_, err := ir.Parse(strings.Replace(text, c.old, c.new, 1))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %q for %q: got %v, want %q", c.new, c.old, err, c.want)
		}
	}
}
