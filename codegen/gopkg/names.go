package gopkg

import (
	"go/token"
	gotypes "go/types"
	"slices"
	"strings"

	"github.com/goispc/goispc/frontend/source"
)

const (
	// prefix starts every name of a generated package that is not for its users.
	prefix = "goispc_"
	// isaFunction is the one name that a package has of its own.
	isaFunction = "KernelISA"
)

// exported turns scale_rows and MODE_FAST into ScaleRows and ModeFast. A single word in capitals, such as RGB, stays.
func exported(name string) string {
	if strings.Contains(name, "_") && name == strings.ToUpper(name) {
		name = strings.ToLower(name)
	}
	var out string
	for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == '_' || r == '$' }) {
		out += strings.ToUpper(word[:1]) + word[1:]
	}
	if !token.IsExported(out) {
		out = "X" + out
	}
	return out
}

// claim returns the package's name for something in the source.
func (d *describer) claim(name string, at source.Span) string {
	goName := exported(name)
	if other, taken := d.taken[goName]; taken {
		d.log.Errorf(at, "the Go name of %q would be %s, which is taken", name, goName).Notef(other, "rename one of the two")
	}
	d.taken[goName] = at
	return goName
}

// nameParams keeps the names of parameters, but for those that would hide what the function's body uses.
func (e *Export) nameParams() {
	taken := []string{"_", "args", "result", "unsafe", "runtime"}
	for _, p := range e.params {
		taken = append(taken, strings.TrimLeft(p.goType.name, "[]0123456789"))
	}
	if e.result != nil {
		taken = append(taken, e.result.name)
	}
	for _, p := range e.params {
		p.name = strings.ReplaceAll(p.sourceName, "$", "_")
		if strings.HasPrefix(p.name, prefix) {
			p.name = "_" + p.name
		}
		for token.IsKeyword(p.name) || gotypes.Universe.Lookup(p.name) != nil || slices.Contains(taken, p.name) {
			p.name += "_"
		}
		taken = append(taken, p.name)
	}
}

// stemOf returns what the files and the private names of a source start with.
func stemOf(base string) string {
	if dot := strings.LastIndexByte(base, '.'); dot > 0 {
		base = base[:dot]
	}
	stem := strings.Trim(strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || '0' <= r && r <= '9' {
			return r
		}
		return '_'
	}, strings.ToLower(base)), "_")
	if stem == "" {
		return "kernels"
	}
	return stem
}
