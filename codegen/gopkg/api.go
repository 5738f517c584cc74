package gopkg

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/goispc/goispc/frontend/ast"
	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/types"
)

// An API is what one source gives a Go package.
type API struct {
	Exports []*Export
	decls   []declaration
}

// A declaration is the Go text that declares some of the package's names.
type declaration struct {
	names []string
	text  string // without its comment
	doc   string
}

// An Export is an exported function, as Go calls it.
type Export struct {
	Name      string // in the source
	Unchecked bool

	goName, doc string
	params      []*param
	result      *goType // nil if there is none
}

// A form is the way in which Go passes a parameter.
type form uint8

const (
	byValue form = iota
	bySlice
	byPointer
)

type param struct {
	name, sourceName string
	form             form
	goType                    // of the value, of a slice's elements, or of what a pointer points to
	lengthOf         []*param // the slices that give this count, which is then no parameter in Go
}

func (p *param) typeName() string { return [...]string{"", "[]", "*"}[p.form] + p.goType.name }

// A describer is the state of describing one program.
type describer struct {
	api      API
	layout   types.Layout
	files    *source.FileSet
	log      *source.Log
	taken    map[string]source.Span // the package's names
	declared map[source.Span]goType // structs and enums, by their places
	obeyed   map[source.Pos]bool    // the lines of directives
}

// Describe maps the exports of a program to Go, and logs what has no Go form.
func Describe(p *ast.Program, files *source.FileSet, log *source.Log) *API {
	d := &describer{
		layout: p.Layout, files: files, log: log,
		taken: map[string]source.Span{isaFunction: {}}, declared: map[source.Span]goType{}, obeyed: map[source.Pos]bool{},
	}
	for _, f := range p.Funcs {
		if f.Linkage == ast.Export && f.Body != nil {
			d.api.Exports = append(d.api.Exports, d.export(f))
		}
	}
	for _, t := range p.Exported {
		d.goType(t, source.Span{})
	}
	d.warnOfStrayDirectives()
	return &d.api
}

func (d *describer) warnOfStrayDirectives() {
	directive := regexp.MustCompile(`(?m)^.*//[ \t]*goispc:(len|unchecked)\b.*`)
	for _, file := range d.files.All() {
		for _, at := range directive.FindAllStringIndex(file.Text, -1) {
			if start := file.Pos(at[0]); !d.obeyed[start] {
				d.log.Warnf(source.Span{Start: start, End: file.Pos(at[1])}, "this directive has no effect").
					Notef(source.Span{}, "a directive is a line that starts with %s, just above the definition of an export", directivePrefix)
			}
		}
	}
}

func (d *describer) export(f *ast.Func) *Export {
	e := &Export{Name: f.Name, goName: d.claim(f.Name, f.Span)}
	if f.Sig.Result.Kind != types.Void {
		e.result = new(d.goType(f.Sig.Result, f.Span))
	}
	for i, v := range f.Params {
		e.params = append(e.params, d.param(v, f.Sig.Lengths[i], i))
	}
	comment := commentAbove(d.files, f.Span.Start)
	for _, directive := range comment.directives {
		d.obeyed[directive.at.Start] = true
		if err := e.obey(directive.text); err != nil {
			d.log.Errorf(directive.at, "%v", err)
		}
	}
	e.nameParams()
	e.doc = comment.doc(f.Name, e.goName, fmt.Sprintf("%s runs %s of %s.", e.goName, f.Name, filepath.Base(d.files.Position(f.Span.Start).File)))
	for _, p := range e.params {
		if len(p.lengthOf) > 1 {
			e.doc += fmt.Sprintf("//\n// It panics unless %s.\n", p.lengths(" == "))
		}
	}
	return e
}

func (d *describer) param(v *ast.Var, length, index int) *param {
	p, t := &param{sourceName: cmp.Or(v.Name, fmt.Sprint("arg", index+1))}, v.Type
	switch {
	case t.Kind == types.Reference:
		p.form, t = byPointer, t.Elem
	case t.Kind == types.Pointer && length > 0 && !t.IsSlice():
		p.form, t = byPointer, types.ArrayOf(t.Elem, length)
	case t.Kind == types.Pointer && t.Elem.Kind == types.Void:
		p.form, t = bySlice, types.Basic(types.Uint8, types.Uniform)
	case t.Kind == types.Pointer:
		p.form, t = bySlice, t.Elem
	}
	p.goType = d.goType(t, v.Span)
	return p
}

// obey carries out a directive, given without its "//goispc:".
func (e *Export) obey(directive string) error {
	words := strings.Fields(strings.NewReplacer("=", " = ", "(", " ( ", ")", " ) ").Replace(directive))
	find := func(name string) *param {
		if i := slices.IndexFunc(e.params, func(p *param) bool { return p.sourceName == name }); i >= 0 {
			return e.params[i]
		}
		return &param{}
	}
	switch {
	case slices.Equal(words, []string{"unchecked"}):
		e.Unchecked = true
		return nil
	case len(words) < 7 || words[0] != "len" || len(words)%5 != 2:
		return errDirective
	case find(words[1]).form != byValue || find(words[1]).most == 0:
		return fmt.Errorf("%s has no integer parameter %q", e.Name, words[1])
	}
	count := find(words[1])
	for part := range slices.Chunk(words[2:], 5) {
		slice := find(part[3])
		switch {
		case !slices.Equal(part, []string{"=", "len", "(", part[3], ")"}):
			return errDirective
		case slice.form != bySlice:
			return fmt.Errorf("%s has no parameter %q that is a slice in Go", e.Name, part[3])
		case !slices.Contains(count.lengthOf, slice):
			count.lengthOf = append(count.lengthOf, slice)
		}
	}
	return nil
}

var errDirective = fmt.Errorf("the directives are %q and %q", directivePrefix+"unchecked", directivePrefix+"len n = len(a) = len(b)")

// lengths lists the lengths that a count stands for.
func (p *param) lengths(separator string) string {
	var list []string
	for _, s := range p.lengthOf {
		list = append(list, "len("+s.name+")")
	}
	return strings.Join(list, separator)
}

// signature returns the line that starts the Go function.
func (e *Export) signature() string {
	given := slices.DeleteFunc(slices.Clone(e.params), func(p *param) bool { return p.lengthOf != nil })
	var params []string
	for i, p := range given {
		if i+1 < len(given) && given[i+1].typeName() == p.typeName() {
			params = append(params, p.name)
		} else {
			params = append(params, p.name+" "+p.typeName())
		}
	}
	text := fmt.Sprintf("func %s(%s)", e.goName, strings.Join(params, ", "))
	if e.result != nil {
		text += " " + e.result.name
	}
	return text
}

// summary lists all that Go code and machine code must agree on.
func (a *API) summary() (lines []string) {
	for _, e := range a.Exports {
		lines = append(lines, fmt.Sprint(e.signature(), len(e.params)))
	}
	for _, d := range a.decls {
		lines = append(lines, d.text)
	}
	return lines
}
