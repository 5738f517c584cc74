package stdlib

import (
	"embed"
	"io/fs"

	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/frontend/syntax"
	"github.com/goispc/goispc/frontend/token"
	"github.com/goispc/goispc/stdlib/internal/index"
)

//go:embed internal/index.txt
var library index.Index

//go:embed include
var headers embed.FS

// Headers returns the files that a program may include, such as short_vec.isph.
func Headers() fs.FS {
	sub, _ := fs.Sub(headers, "include") // fails only for an invalid name
	return sub
}

// A Library hands out the library's declarations to one compilation.
type Library struct {
	index  index.Index
	files  *source.FileSet
	log    *source.Log
	byName map[string][]syntax.Decl
	parsed map[index.Source]syntax.Decl // an enum, say, is listed under several names
}

// New returns the library. It enters the text that it parses in files.
func New(files *source.FileSet, log *source.Log) *Library {
	return &Library{library, files, log, map[string][]syntax.Decl{}, map[index.Source]syntax.Decl{}}
}

// Kind says whether name is a type, a template or something else of the library's. It parses nothing.
func (l *Library) Kind(name string) syntax.NameKind { return l.index.Kind(name) }

// Lookup returns the declarations of name in the order of their source, or nil.
// A declaration of several names is the same node under each.
func (l *Library) Lookup(name string) []syntax.Decl {
	decls, ok := l.byName[name]
	if ok {
		return decls
	}
	for entry := range l.index.Entries(name) {
		if l.parsed[entry.Source] == nil {
			l.parsed[entry.Source] = l.parse(entry.Source)
		}
		decls = append(decls, l.parsed[entry.Source])
	}
	l.byName[name] = decls
	return decls
}

func (l *Library) parse(s index.Source) syntax.Decl {
	scan := func(text string) []token.Token {
		file := l.files.Add(s.File, text)
		file.Library = true
		file.Renumber(file.Pos(0), s.File, s.Line)
		return token.Scan(text, file.Pos(0))
	}
	return syntax.ParseLazily(scan(s.Head), func() []token.Token { return index.RestorePragmas(scan(s.Body)) }, l, l.log)
}
