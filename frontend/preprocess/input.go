package preprocess

import (
	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/frontend/token"
)

// A reader is a scanner that looks one token ahead. A copy resumes from the same place.
type reader struct {
	scanner token.Scanner
	ahead   token.Token
}

func newReader(file *source.File) reader {
	r := reader{scanner: token.NewScanner(file.Text, file.Pos(0))}
	r.take()
	return r
}

func (r *reader) take() token.Token {
	t := r.ahead
	r.ahead = r.scanner.Next()
	return t
}

func (r *reader) restOfLine() (tokens []token.Token) {
	for !r.ahead.Has(token.LineStart) {
		tokens = append(tokens, r.take())
	}
	return tokens
}

func (r *reader) atDirective() bool {
	return r.ahead.Kind == token.Hash && r.ahead.Has(token.LineStart)
}

// A location is where a file is, or might be.
type location struct {
	name    string
	builtin bool // in Config.Headers
}

// A loadedFile is read once, however often it is included.
type loadedFile struct {
	*source.File
	location location
	start    reader
	included bool
}

func (p *preprocessor) addFile(at location, content []byte) *loadedFile {
	text, err := source.Decode(content)
	file := p.files.Add(at.name, string(text))
	if err != nil {
		p.log.Errorf(source.At(file.Pos(len(text))), "cannot decode the file: %v", err)
	}
	file.Library = at.builtin
	return &loadedFile{File: file, location: at, start: newReader(file)}
}

// An input is a file that is being read.
type input struct {
	reader
	file       *loadedFile
	conditions []condition // those that are open
	searched   int         // the include directories up to the one that it is in
}

func (p *preprocessor) input() *input { return p.inputs[len(p.inputs)-1] }

func (p *preprocessor) open(file *loadedFile) {
	p.inputs = append(p.inputs, &input{reader: file.start, file: file})
}

func (p *preprocessor) close() {
	for _, c := range p.input().conditions {
		p.errorf(c.opener.Span, "this #%s has no #endif", c.opener.Text)
	}
	p.inputs = p.inputs[:len(p.inputs)-1]
}

// fromFile returns the next token of the innermost file, after carrying out the
// directives before it. The end of each file gives EOF, so no macro call runs past it.
func (p *preprocessor) fromFile() token.Token {
	for p.input().atDirective() {
		if pragma, ok := p.directive(); ok {
			return pragma
		}
	}
	t := p.input().take()
	p.spentOnUse = 0
	p.spend(t.Span, 1)
	if t.Kind == token.Illegal && t.Text[0] == '/' {
		p.fatalf(source.Span{Start: t.Span.Start, End: t.Span.Start + 2}, "%s", t.Problem())
	}
	return t
}
