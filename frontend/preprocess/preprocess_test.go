package preprocess

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/tools/txtar"

	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/frontend/token"
)

// An outcome is a Result, with its tokens and the diagnostics as text.
type outcome struct {
	*Result
	files        source.FileSet
	tokens, said string
	failed       bool
}

func run(text string, config Config) (o outcome) {
	var log source.Log
	o.Result = Run("main.ispc", []byte(text), config, &o.files, &log)
	o.tokens, o.failed = words(o.Tokens), log.Errors() > 0
	for _, d := range log.Diagnostics {
		if !o.Silenced(d) {
			o.said += fmt.Sprintf("%s: %s: %s\n", o.files.Position(d.Span.Start), d.Severity, d.Message)
		}
	}
	return o
}

func words(tokens []token.Token) string {
	var list []string
	for _, t := range tokens[:len(tokens)-1] {
		list = append(list, t.Text)
	}
	return strings.Join(list, " ")
}

func archives(t testing.TB) map[string]fs.FS {
	names, _ := filepath.Glob("testdata/*.txtar")
	all := map[string]fs.FS{}
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		if err == nil {
			all[name], err = txtar.FS(archive)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return all
}

func section(archive fs.FS, name string) string {
	content, _ := fs.ReadFile(archive, name) // an absent section is empty
	return string(content)
}

// TestArchives preprocesses main.ispc of each archive, whose other sections are files or what to expect.
func TestArchives(t *testing.T) {
	for name, archive := range archives(t) {
		t.Run(name, func(t *testing.T) {
			main := section(archive, "main.ispc")
			config := Config{Files: FS{archive}, IncludeDirs: []string{"system"}, Headers: fstest.MapFS{"builtin.isph": {Data: []byte("builtin")}}}
			expect := func(what, got, want string) {
				if want != "" && got != want {
					t.Errorf("%s:\n%s\nwant:\n%s", what, got, want)
				}
			}
			o := run(main, config)
			expect("tokens", o.tokens, words(token.Scan(section(archive, "tokens"), 1)))
			expect("includes", strings.Join(o.Includes, " ")+"\n", section(archive, "includes"))
			expect("diagnostics", "\n"+o.said, "\n"+section(archive, "diagnostics"))
			for listing, what := range []string{Code: "code", CodeAndMacros: "code and macros", Macros: "macros"} {
				text, _ := Text(Listing(listing), "main.ispc", []byte(main), config, &source.FileSet{}, &source.Log{})
				expect(what, string(text), section(archive, what))
			}
		})
	}
}

func TestHowAFileIsSavedChangesNothing(t *testing.T) {
	const clean = "#define A(x) \\\n x // note\nA(1) \"é\"\n#undef A"
	utf16, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(clean)
	for _, text := range []string{
		clean, utf16, "\ufeff" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", "\r"),
		strings.ReplaceAll(clean, "note", "\x00\xff\xfe'"), strings.ReplaceAll(clean, " ", "\t\f"),
	} {
		if o := run(text, Config{}); o.tokens != `1 "é"` || o.said != "" {
			t.Errorf("%q gives %q\n%s", text, o.tokens, o.said)
		}
	}
}

func TestPositions(t *testing.T) {
	o := run("#define F(x) [x]\n\n  F(\n a)", Config{})
	for i, want := range []string{"main.ispc:3:3", "main.ispc:4:2", "main.ispc:3:3"} {
		if got := o.files.Position(o.Tokens[i].Span.Start).String(); got != want {
			t.Errorf("%s is at %s, want %s", o.Tokens[i].Text, got, want)
		}
	}
}

func TestConfig(t *testing.T) {
	macros := []Macro{
		{Name: "A", Value: "1"}, {Name: "F(x)", Value: "-x\n#error"}, {Name: "B", Value: "2"}, {Name: "B", Undefine: true},
		{Name: "USED", Number: func() int { return 22 }}, {Name: "UNUSED", Number: func() int { panic("called") }},
	}
	for _, c := range []struct {
		config     Config
		text, want string
	}{
		{Config{Macros: macros}, "F(A) B USED", "- 1 B 22"},
		{Config{Macros: macros, Disabled: true}, "# 7 \"x\" 2\n#pragma unroll\nA __LINE__", "unroll A __LINE__"},
		{Config{IgnoreErrors: true}, "#error\n#include <absent>\na", "a"},
	} {
		if o := run(c.text, c.config); o.tokens != c.want || o.said != "" {
			t.Errorf("%q gives %q, want %q\n%s", c.text, o.tokens, c.want, o.said)
		}
	}
}

func TestPragmaOnceSeesThroughLinks(t *testing.T) {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "a.isph"), []byte("#pragma once\na"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink("a.isph", filepath.Join(folder, "b.isph")); err != nil {
		t.Skip(err)
	}
	if o := run("#include <a.isph>\n#include <b.isph>", Config{Files: OS{}, IncludeDirs: []string{folder}}); o.tokens != "a" {
		t.Errorf("got %q\n%s", o.tokens, o.said)
	}
}

func TestLimits(t *testing.T) {
	nested := func(open string, n int) string { return strings.Repeat(open, n) + "1" + strings.Repeat(")", n) }
	files := fstest.MapFS{"self": {Data: []byte("#include \"self\"")}, "40": {}}
	doubling := ""
	for i := range 40 {
		doubling += fmt.Sprintf("#define M%d M%d M%[2]d\n", i, i+1)
		files[fmt.Sprint(i)] = &fstest.MapFile{Data: fmt.Appendf(nil, "#include \"%d\"\n#include \"%[1]d\"", i+1)}
	}
	for text, want := range map[string]string{
		`#include "self"`:                       "more than 200 levels",
		`#include "0"`:                          "more than 100000 times",
		`#include "absent"`:                     "cannot find",
		"a /* b":                                "never closed",
		doubling + "M0":                         "expands to more than",
		"#define D(x) x x\n" + nested("D(", 40): "expands to more than",
		"#define C(x) x ## x\n#define D(x) C(x)\n" + nested("D(", 40): "expands to more than",
		"#define I(x) x\n" + nested("I(", 10*MaxNesting):              "more than",
		"#if " + nested("(", MaxNesting+1):                            "levels deep",
	} {
		if o := run(text, Config{Files: FS{files}}); !strings.Contains(o.said, want) || strings.Count(o.said, "\n") != 1 {
			t.Errorf("%.50q: got %s, want %q", text, o.said, want)
		}
	}
}

// FuzzText checks that the text of any valid input reads back, with the preprocessor off, as the same tokens.
func FuzzText(f *testing.F) {
	for _, archive := range archives(f) {
		f.Add(section(archive, "main.ispc"))
	}
	f.Fuzz(func(t *testing.T, input string) {
		first := run(input, Config{})
		text, _ := Text(Code, "main.ispc", []byte(input), Config{}, &source.FileSet{}, &source.Log{})
		for _, tok := range first.Tokens {
			// The parser refuses a stray # or byte, and the time moves on.
			if tok.Kind == token.Hash || tok.Kind == token.Illegal || strings.Contains(input, "__TIME__") {
				return
			}
		}
		if second := run(string(text), Config{Disabled: true}); !first.failed && second.tokens != first.tokens {
			t.Errorf("%q reads back as %q, want %q", text, second.tokens, first.tokens)
		}
	})
}
