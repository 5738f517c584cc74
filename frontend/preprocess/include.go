package preprocess

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/frontend/token"
)

// A header is the operand of #include or __has_include.
type header struct {
	name   string
	quoted bool
	next   bool // of #include_next: the search goes on from where it found the current file
	span   source.Span
}

// header reads "name" or <name> from operand, expanding macros if it starts as neither.
func (p *preprocessor) header(at token.Token, operand []token.Token) (header, bool) {
	if len(operand) > 0 && operand[0].IsWord() {
		operand = p.expandAll(operand)
	}
	next := strings.HasSuffix(at.Text, "_next") && len(p.inputs) > 1
	end := slices.IndexFunc(operand, func(t token.Token) bool { return t.Kind == token.Gt })
	switch {
	case len(operand) > 0 && operand[0].Kind == token.String:
		text := operand[0].Text
		p.expectNothing(at, operand[1:])
		return header{text[1 : len(text)-1], true, next, operand[0].Span}, true
	case end > 1 && operand[0].Kind == token.Lt:
		p.expectNothing(at, operand[end+1:])
		return header{spellAsWritten(operand[1:end]), false, next, operand[0].Span.To(operand[end].Span)}, true
	default:
		p.errorf(at.Span, `expected the name of a file, as "file" or <file>`)
		return header{}, false
	}
}

func (p *preprocessor) include(directive token.Token, operand []token.Token) {
	h, ok := p.header(directive, operand)
	if !ok {
		return
	}
	file, searched := p.find(h)
	switch p.includes++; {
	case file == nil && p.config.IgnoreErrors:
		return
	case file == nil:
		p.fatalf(h.span, "cannot find the included file %q", h.name)
	case len(p.inputs) > MaxIncludeDepth:
		p.fatalf(h.span, "files include one another more than %d levels deep", MaxIncludeDepth)
	case p.includes > MaxIncludes:
		p.fatalf(h.span, "files are included more than %d times", MaxIncludes)
	case p.saidOnce(file):
		return
	}
	if !file.location.builtin && !file.included {
		p.result.Includes = append(p.result.Includes, file.Name)
	}
	file.included = true
	p.open(file)
	p.input().searched = searched
}

func (p *preprocessor) saidOnce(file *loadedFile) bool {
	return slices.ContainsFunc(p.once[file.Text], func(other location) bool {
		at := file.location
		return other == at || other.builtin == at.builtin && p.fileSystem(at).SameFile(other.name, at.name)
	})
}

// find returns the first file that h may name, or nil, and how many of the include directories it has been through.
func (p *preprocessor) find(h header) (file *loadedFile, searched int) {
	if filepath.IsAbs(h.name) {
		return p.load(location{name: h.name}, h.span), 0
	}
	switch from := p.input(); {
	case h.next:
		searched = from.searched
	case h.quoted:
		folder, _ := filepath.Split(from.file.location.name)
		file = p.load(location{join(folder, h.name), from.file.location.builtin}, h.span)
	}
	for ; file == nil && searched < len(p.config.IncludeDirs); searched++ {
		file = p.load(location{name: join(p.config.IncludeDirs[searched], h.name)}, h.span)
	}
	if file == nil {
		file = p.load(location{h.name, true}, h.span)
	}
	return file, searched
}

// join is not filepath.Join, which drops "link/.." and so may name another file.
func join(folder, name string) string {
	name = strings.TrimPrefix(name, "./")
	if folder == "" || folder == "." {
		return name
	}
	if os.IsPathSeparator(folder[len(folder)-1]) {
		return folder + name
	}
	return folder + "/" + name
}

func (p *preprocessor) fileSystem(at location) FileSystem {
	switch {
	case !at.builtin:
		return p.config.Files
	case p.config.Headers != nil:
		return FS{p.config.Headers}
	default:
		return nil
	}
}

// load returns the file at a location, or nil if there is none.
func (p *preprocessor) load(at location, use source.Span) *loadedFile {
	file, tried := p.loaded[at]
	if tried || p.fileSystem(at) == nil {
		return file
	}
	content, err := p.fileSystem(at).ReadFile(at.name)
	if err == nil {
		file = p.addFile(at, content)
	} else if !errors.Is(err, fs.ErrNotExist) {
		p.fatalf(use, "cannot read the included file: %v", err)
	}
	p.loaded[at] = file
	return file
}

// hasInclude expands __has_include(header) and __has_include_next(header).
func (p *preprocessor) hasInclude(use token.Token) token.Token {
	h, ok := p.header(use, p.operand(use))
	if !ok {
		return truth(false)
	}
	file, _ := p.find(h)
	return truth(file != nil)
}
