package gopkg

import (
	"embed"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"hash/crc32"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/goispc/goispc/link"
)

// A package carries its own copy of the code that it needs at run time, so that it depends on
// nothing. It may be its author's own package too, so every name in that copy gets a prefix.

//go:embed support
var supportSource embed.FS

// A carried file is one of package support or of package rt.
type carried struct {
	path      string
	builds    string
	coroutine bool // only coroutines need it
}

var carriedFiles = []carried{
	{"support/common.go", "", false},
	{"rt/check.go", "", false},
	{"support/plain.go", plainBuilds, false},
	{"support/plain_thread.go", plainBuilds, false},
	{"support/native.go", nativeBuilds, false},
	{"support/native_amd64.go", nativeBuilds, false},
	{"support/native_amd64.s", nativeBuilds, false},
	{"support/native_arm64.go", nativeBuilds, false},
	{"support/native_arm64.s", nativeBuilds, false},
	{"support/coroutine.go", nativeBuilds, true},
}

// additions are the declarations that a copy has and its original lacks.
func additions() map[string]string {
	return map[string]string{
		"support/common.go": "\nconst " + supportVersion() + " = true\n",
		"support/native.go": isaDoc + "func " + isaFunction + "() string { return " + prefix + "ISAName() }\n",
		"support/plain.go":  isaDoc + "func " + isaFunction + "() string { return \"go\" }\n",
	}
}

// supportVersion returns a name that only this version of the carried files declares. The code of each
// source uses it, so that Go never builds machine code together with a runtime that it was not made for.
func supportVersion() string {
	sum := crc32.NewIEEE()
	for _, c := range allCarried() {
		sum.Write([]byte(c.text()))
	}
	return fmt.Sprintf("%ssupportVersion%08x", prefix, sum.Sum32())
}

const isaDoc = "\n// " + isaFunction + ` returns the instruction set that the kernels use: "sse2", "sse4", "avx2", "avx512",
// "neon" or "go". The environment variable GOISPC_ISA, if it names one of the first four, is an upper limit.
`

// allCarried adds the rest of package rt to the table.
func allCarried() []carried {
	all := slices.Clone(carriedFiles)
	paths, _ := fs.Glob(link.RuntimeSource(), "rt/*") // The pattern is well formed.
	for _, name := range paths {
		listed := slices.ContainsFunc(all, func(c carried) bool { return c.path == name })
		if !listed && name != "rt/doc.go" && !strings.HasSuffix(name, "_test.go") {
			all = append(all, carried{name, nativeBuilds, true})
		}
	}
	return all
}

// name returns that of the copy.
func (c carried) name() string {
	return prefix + strings.TrimPrefix(strings.ReplaceAll(c.path, "/", "_"), "support_")
}

func (c carried) text() string {
	data, err := fs.ReadFile(supportSource, c.path)
	if err != nil {
		data, err = fs.ReadFile(link.RuntimeSource(), c.path)
	}
	if err != nil {
		panic(err)
	}
	return string(SameLines(data))
}

func (p Package) supportFiles(coroutines bool) (files []File) {
	all, trees, names := allCarried(), map[string]*ast.File{}, map[string]bool{}
	for _, c := range all {
		if path.Ext(c.path) == ".go" {
			tree, err := parser.ParseFile(token.NewFileSet(), c.path, c.text(), parser.SkipObjectResolution)
			if err != nil {
				panic(err)
			}
			trees[c.path] = tree
			noteNames(tree, names)
		}
	}
	added := additions()
	for _, c := range all {
		switch name, text := c.name(), c.text(); {
		case c.coroutine && !coroutines:
		case trees[c.path] == nil:
			files = append(files, assemblyFile(name, mark, renameAssembly(text, names)))
		default:
			if strings.HasPrefix(text, "//go:build unix\n") {
				c.builds += " && unix"
			}
			files = append(files, p.formatted(name, mark, c.builds, renameGo(text, trees[c.path], names)+added[c.path]))
		}
	}
	return files
}

// noteNames adds the names that a file declares for its package.
func noteNames(file *ast.File, names map[string]bool) {
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl:
			names[n.Name.Name] = names[n.Name.Name] || n.Recv == nil
			return false
		case *ast.TypeSpec:
			names[n.Name.Name] = true
			return false
		case *ast.ValueSpec:
			for _, name := range n.Names {
				names[name.Name] = name.Name != "_"
			}
			return false
		}
		return true
	})
}

// renameGo returns what follows a file's package clause, with the prefix on each of the names.
// A field or a local of such a name gets it too, everywhere alike. So does an import, whose
// name would otherwise be closed to the rest of the package.
func renameGo(text string, file *ast.File, names map[string]bool) string {
	var out strings.Builder
	done := int(file.Name.End() - file.FileStart)
	replace := func(from, to token.Pos, with string) {
		fmt.Fprint(&out, text[done:from-file.FileStart], with)
		done = int(to - file.FileStart)
	}
	foreign := map[string]bool{}
	visit := func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.ImportSpec:
			imported, _ := strconv.Unquote(n.Path.Value) // The parser has checked it.
			if foreign[path.Base(imported)] = true; path.Base(imported) == "rt" {
				replace(n.Pos(), n.End(), "")
			} else {
				replace(n.Pos(), n.Pos(), prefix+path.Base(imported)+" ")
			}
		case *ast.SelectorExpr:
			if x, ok := n.X.(*ast.Ident); ok && foreign[x.Name] {
				if replace(n.Pos(), n.Pos(), prefix); x.Name == "rt" {
					replace(n.Pos(), n.Sel.Pos(), "")
				}
				return false
			}
		case *ast.Ident:
			if names[n.Name] {
				replace(n.Pos(), n.Pos(), prefix)
			}
		}
		return true
	}
	for _, d := range file.Decls {
		ast.Inspect(d, visit)
	}
	return out.String() + text[done:]
}

// renameAssembly does the same for ·name, and for the const_name and type_field of go_asm.h.
func renameAssembly(text string, names map[string]bool) string {
	return regexp.MustCompile(`\w*·\w+|\w+_\w+`).ReplaceAllStringFunc(text, func(word string) string {
		parts := strings.Split(strings.Replace(word, "·", "_", 1), "_")
		switch {
		case strings.HasPrefix(word, "·"):
			return "·" + prefix + word[len("·"):]
		case strings.Contains(word, "·"):
			return word
		case parts[0] != "const" && !names[parts[0]]:
			return word
		}
		for i, part := range parts {
			if names[part] {
				parts[i] = prefix + part
			}
		}
		return strings.Join(parts, "_")
	})
}
