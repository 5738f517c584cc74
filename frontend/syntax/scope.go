package syntax

// A NameKind is as much of a name's meaning as the grammar depends on:
// "a * b;" declares b if a is a type, and "a < b" is no comparison if a is a template.
type NameKind uint8

// The kinds of name.
const (
	UnknownName NameKind = iota
	ValueName
	TypeName
	TemplateName
)

// Names knows the names that are declared outside the tokens being parsed.
type Names interface {
	Kind(name string) NameKind
}

// A Declared is a name that a declaration introduces.
type Declared struct {
	Name string
	Kind NameKind
}

// Declares lists the names that a top-level declaration introduces or, for a
// specialization or instantiation, adds to.
func Declares(decl Decl) []Declared {
	switch d := decl.(type) {
	case *TemplateDecl:
		return []Declared{{d.Func.Declarator.Name.Name, TemplateName}}
	case *FuncDecl:
		return []Declared{{d.Declarator.Name.Name, ValueName}}
	case *GenDecl:
		names := declaredByType(d.Specs.Base)
		for _, declarator := range d.Declarators {
			names = append(names, Declared{declarator.Name.Name, d.Specs.declares()})
		}
		return names
	default:
		return nil
	}
}

func declaredByType(base BaseType) (names []Declared) {
	switch t := base.(type) {
	case *StructType:
		if t.Defined && t.Name != nil {
			names = append(names, Declared{t.Name.Name, TypeName})
		}
	case *EnumType:
		if t.Defined && t.Name != nil {
			names = append(names, Declared{t.Name.Name, TypeName})
		}
		for _, e := range t.Enumerators {
			names = append(names, Declared{e.Name.Name, ValueName})
		}
	}
	return names
}

// declares returns the kind of the names that are declared with s.
func (s *Specs) declares() NameKind {
	if s.Storage == Typedef {
		return TypeName
	}
	return ValueName
}

// A scope holds the kind of every visible name.
type scope struct {
	kinds     map[string]NameKind
	shadowed  []Declared      // what kinds held before each declaration, so that close can restore it
	templates map[string]bool // apart from kinds, as a template outlives the scope of its parameters
	outer     Names
}

func newScope(outer Names) scope {
	return scope{kinds: map[string]NameKind{}, templates: map[string]bool{}, outer: outer}
}

// open starts an inner scope, which close ends.
func (s *scope) open() (mark int) { return len(s.shadowed) }

func (s *scope) close(mark int) {
	for i := len(s.shadowed) - 1; i >= mark; i-- {
		s.kinds[s.shadowed[i].Name] = s.shadowed[i].Kind
	}
	s.shadowed = s.shadowed[:mark]
}

// declare enters name, unless it is nil.
func (s *scope) declare(name *Ident, kind NameKind) {
	if name != nil {
		s.shadowed = append(s.shadowed, Declared{name.Name, s.kinds[name.Name]})
		s.kinds[name.Name] = kind
	}
}

func (s *scope) kind(name string) NameKind {
	switch kind := s.kinds[name]; {
	case kind != UnknownName:
		return kind
	case s.templates[name]:
		return TemplateName
	case name == "size_t", name == "ptrdiff_t", name == "intptr_t", name == "uintptr_t":
		return TypeName
	case s.outer != nil:
		return s.outer.Kind(name)
	default:
		return UnknownName
	}
}
