package preprocess

import (
	"io/fs"

	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/frontend/token"
)

// The limits of the preprocessor. Passing one ends it with an error.
const (
	// MaxIncludeDepth limits how deeply files include one another.
	MaxIncludeDepth = 200
	// MaxIncludes limits how many #include directives are carried out in all.
	MaxIncludes = 100_000
	// MaxNesting limits how deeply macro calls nest in arguments, and operators in an #if.
	MaxNesting = 1000
	// MaxExpansion limits the tokens that one use of a macro gives rise to, counting every step.
	MaxExpansion = 1 << 21
	// MaxTokens limits the tokens that are read from files and made by macros, in all.
	MaxTokens = 1 << 24
)

// maxErrors is the number of errors after which the preprocessor gives up.
const maxErrors = 20

// A Config says where files are found and which macros are defined at the start.
type Config struct {
	Files       FileSystem // nil if no file may be included
	IncludeDirs []string   // searched in order, after the including file's folder for a name in quotes
	Headers     fs.FS      // the compiler's own headers, searched last; may be nil
	Macros      []Macro    // applied in order, as by -D and -U
	// Disabled is --nocpp: nothing is expanded, and the only directives are pragmas and line markers.
	Disabled bool
	// IgnoreErrors drops every error but those of the limits, and reads on past a missing file.
	IgnoreErrors bool
}

// A Macro is a definition from outside the source.
type Macro struct {
	Name     string // with its parameters, if it has any: "MAX(a, b)"
	Value    string
	Undefine bool
	// Number, if set, stands in for Value, and is called only when the macro is used.
	Number func() int
}

// A Result is a preprocessed translation unit.
type Result struct {
	Tokens []token.Token // ends with EOF
	// Includes lists the files of Config.Files that were included, each once, in order.
	Includes []string
	Silences []Silence
}

// Run preprocesses the file with the given name and content, and enters what it
// reads in files. If it logs an error, the tokens are not worth parsing.
func Run(name string, content []byte, config Config, files *source.FileSet, log *source.Log) *Result {
	p := newPreprocessor(config, files, log)
	p.run(name, content)
	return &p.result
}

type preprocessor struct {
	config Config
	files  *source.FileSet
	log    *source.Log
	result Result
	// verbatim keeps the pragmas that the parser has no use for, and keepDefines every definition: the output is text.
	verbatim, keepDefines bool

	inputs  []*input                 // the stack of open files
	loaded  map[location]*loadedFile // nil where a file was looked for in vain
	once    map[string][]location    // the files that have said #pragma once, by their text
	skips   map[source.Pos]reader    // where the skipped group after each directive ends
	macros  map[string]*macro
	pushed  map[string][]*macro // by #pragma push_macro
	frames  []frame             // the stack of expansions being read
	counter int                 // the next __COUNTER__

	errors, includes, nesting int
	spent, spentOnUse         int // count towards MaxTokens and MaxExpansion
}

func newPreprocessor(config Config, files *source.FileSet, log *source.Log) *preprocessor {
	return &preprocessor{
		config: config, files: files, log: log,
		loaded: map[location]*loadedFile{},
		once:   map[string][]location{},
		skips:  map[source.Pos]reader{},
		macros: make(map[string]*macro, 2*len(config.Macros)),
		pushed: map[string][]*macro{},
	}
}

// giveUp is the panic that ends preprocessing, once the reason is logged.
type giveUp struct{}

func (p *preprocessor) run(name string, content []byte) {
	main := p.addFile(location{name: name}, content)
	defer func() {
		if r := recover(); r != nil && r != (giveUp{}) {
			panic(r)
		}
		p.result.Tokens = append(p.result.Tokens, token.Token{Span: source.At(main.Pos(len(main.Text))), Flags: token.LineStart})
	}()
	p.result.Tokens = make([]token.Token, 0, len(content)/4)
	if !p.config.Disabled {
		p.predefine()
	}
	for p.open(main); len(p.inputs) > 0; {
		switch t := p.next(); t.Kind {
		case token.EOF:
			p.close()
		case token.Pragma:
			p.pragma(t)
		default:
			p.emit(t)
		}
	}
}

func (p *preprocessor) predefine() {
	for name, value := range dynamicMacros() {
		p.macros[name] = &macro{dynamic: value}
	}
	for _, m := range p.config.Macros {
		if m.Number != nil {
			p.macros[m.Name] = &macro{dynamic: func(*preprocessor, token.Token) token.Token { return number(m.Number()) }}
			continue
		}
		file := p.files.Add("<command line>", m.Name+" "+m.Value)
		r := newReader(file)
		first := r.take()
		words := append([]token.Token{first}, r.restOfLine()...)
		if m.Undefine {
			p.undefine(first, words)
		} else {
			p.define(first, words)
		}
	}
}

func (p *preprocessor) emit(t token.Token) { p.result.Tokens = append(p.result.Tokens, t) }

func (p *preprocessor) errorf(at source.Span, format string, args ...any) {
	if p.config.IgnoreErrors {
		return
	}
	d := p.log.Errorf(at, format, args...)
	if p.errors++; p.errors == maxErrors {
		d.Notef(source.Span{}, "the rest of the file is not read after %d errors", maxErrors)
		panic(giveUp{})
	}
}

func (p *preprocessor) fatalf(at source.Span, format string, args ...any) {
	p.log.Errorf(at, format, args...)
	panic(giveUp{})
}

// spend counts tokens towards the limits.
func (p *preprocessor) spend(at source.Span, tokens int) {
	p.spent += tokens
	if p.spentOnUse += tokens; p.spentOnUse > MaxExpansion {
		p.fatalf(at, "this macro expands to more than %d tokens", MaxExpansion)
	}
	if p.spent > MaxTokens {
		p.fatalf(at, "the program has more than %d tokens, with its included files and macros", MaxTokens)
	}
}

// nest enters one level of nesting, which unnest leaves.
func (p *preprocessor) nest(at source.Span) {
	if p.nesting++; p.nesting > MaxNesting {
		p.fatalf(at, "macro calls or #if operators nest more than %d levels deep", MaxNesting)
	}
}

func (p *preprocessor) unnest() { p.nesting-- }
