package gopkg

import (
	"errors"
	"fmt"
	"go/format"
	"go/scanner"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"github.com/goispc/goispc/codegen/ir"
)

// A Unit is one source, compiled for all that a package holds.
type Unit struct {
	Source    string // its name
	API       *API
	Plain     *ir.Module // for plain Go
	Brevities map[string]Brevity
	Code      []*Code // for each of the Levels
}

func (u *Unit) stem() string { return stemOf(filepath.Base(u.Source)) }

// own returns one of the unit's private names.
func (u *Unit) own(name string) string { return prefix + u.stem() + "_ispc_" + name }

// A File is one file of a package.
type File struct {
	Name string
	Data []byte
}

// A Package says where the files go.
type Package struct {
	Name string
	// Sources are the paths of all the units' sources, from the package's directory. Each file records them.
	Sources []string
}

// The builds that get machine code, and the others.
const (
	nativeBuilds = "(amd64 || arm64) && (linux || darwin || windows) && gc && !purego"
	plainBuilds  = "!(" + nativeBuilds + ")"
)

// goVersion constrains every file. That gives it the language of this version, whatever its go.mod says.
const goVersion = "go1.25"

// Files returns the files of a package.
func Files(p Package, units []*Unit) (files []File, err error) {
	if !token.IsIdentifier(p.Name) || p.Name == "_" {
		return nil, fmt.Errorf("%q is not a name for a Go package", p.Name)
	}
	declared, coroutines := map[string]string{}, false
	guard := "\n// If this is undefined, another version of goispc has generated some of the package: regenerate all of it.\nconst _ = " + supportVersion() + "\n"
	for _, u := range units {
		types, err := u.declarations(declared)
		if err != nil {
			return nil, err
		}
		stem, head := u.stem()+"_ispc", p.header()
		if types != "" {
			files = append(files, p.goFile(stem+".go", head, "", types))
		}
		files = append(files,
			p.goFile(stem+"_native.go", head, nativeBuilds, guard+u.native()),
			p.goFile(stem+"_plain.go", head, plainBuilds, guard+u.plain()),
			assemblyFile(stem+"_amd64.s", head, u.assembly("amd64")),
			assemblyFile(stem+"_arm64.s", head, u.assembly("arm64")))
		for i := range u.API.Exports {
			_, direct := u.classOf(i)
			coroutines = coroutines || !direct
		}
	}
	files = append(files, p.supportFiles(coroutines)...)
	slices.SortFunc(files, func(a, b File) int { return strings.Compare(a.Name, b.Name) })
	return files, nil
}

// declarations returns the text of the unit's types that no earlier unit has declared. It notes
// the text that each name stands for, and makes sure that the unit has one interface.
func (u *Unit) declarations(declared map[string]string) (text string, err error) {
	for i, code := range u.Code {
		if !slices.Equal(code.API.summary(), u.API.summary()) {
			return "", fmt.Errorf("%s: its exports or their types are different for %s; a Go package has one interface", u.Source, Levels()[i].Name)
		}
	}
	if len(u.API.Exports) == 0 {
		return "", fmt.Errorf(`%s has no function for Go to call; mark one "export"`, u.Source)
	}
	claim := func(name, meaning string) (fresh bool) {
		old, taken := declared[name]
		if taken && (old != meaning || meaning == "") {
			err = errors.Join(err, fmt.Errorf("%s: %s is taken by another source of the package", u.Source, name))
		}
		declared[name] = meaning
		return !taken
	}
	claim("the name "+u.stem()+"_ispc.go", "")
	for _, e := range u.API.Exports {
		claim(e.goName, "")
	}
	for _, d := range u.API.decls {
		if claim(d.names[0], d.text) {
			text += "\n" + d.doc + d.text
			for _, name := range d.names[1:] {
				claim(name, "")
			}
		}
	}
	return text, err
}

func constraint(builds string) string {
	if builds != "" {
		builds = " && " + builds
	}
	return "\n//go:build " + goVersion + builds + "\n\n"
}

func assemblyFile(name, head, text string) File {
	return File{name, []byte(head + constraint(nativeBuilds) + text)}
}

// goFile adds the imports that the declarations use.
func (p Package) goFile(name, head, builds, declarations string) File {
	var imports []string
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile(name, -1, len(declarations)), []byte(declarations), nil, 0)
	for _, kind, text := s.Scan(); kind != token.EOF; _, kind, text = s.Scan() {
		if kind == token.IDENT && (text == "unsafe" || text == "runtime") {
			imports = append(imports, `"`+text+`"`)
		}
	}
	if slices.Sort(imports); imports != nil {
		declarations = "\nimport (\n" + strings.Join(slices.Compact(imports), "\n") + "\n)\n" + declarations
	}
	return p.formatted(name, head, builds, declarations)
}

func (p Package) formatted(name, head, builds, text string) File {
	text = head + constraint(builds) + "package " + p.Name + "\n" + text
	data, err := format.Source([]byte(text))
	if err != nil {
		panic(fmt.Sprintf("gopkg: %s: %v\n%s", name, err, text))
	}
	return File{name, data}
}
