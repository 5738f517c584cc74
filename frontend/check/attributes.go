package check

import (
	"math/bits"

	"github.com/goispc/goispc/frontend/ast"
	"github.com/goispc/goispc/frontend/syntax"
)

// attributes holds all that __attribute__ can say. Each kind of declaration takes what applies to it.
type attributes struct {
	ast.Attributes
	alignment  int
	noEscape   bool
	deprecated *string // the advice, which may be empty
}

func (c *checker) attributes(list []*syntax.Attribute) attributes {
	var attrs attributes
	for _, a := range list {
		c.try(func() { c.attribute(a, &attrs) })
	}
	return attrs
}

func (c *checker) attribute(a *syntax.Attribute, attrs *attributes) {
	text := ""
	if s, ok := a.Arg.(*syntax.StringLit); ok {
		text = s.Value
	}
	switch a.Name.Name {
	case "aligned":
		n := c.size(c.attributeArg(a), "an alignment", 1, maxAlignment)
		if bits.OnesCount(uint(n)) != 1 {
			panic(c.errorf(a.At, "an alignment must be a power of two, not %d", n))
		}
		attrs.alignment = n
	case "address_space": // all spaces are the same memory
		c.size(c.attributeArg(a), "an address space", 0, 4)
	case "memory":
		if text != "none" && text != "read" {
			panic(c.errorf(a.At, `the memory attribute takes "none" or "read"`))
		}
	case "deprecated":
		attrs.deprecated = &text
	case "noescape":
		attrs.noEscape = true
	case "unmangled":
		attrs.Unmangled = true
	case "external_only":
		attrs.ExternalOnly = true
	case "cdecl": // the default
	default:
		c.warnf(a.At, "ignoring the unknown attribute %q", a.Name.Name)
	}
}

func (c *checker) attributeArg(a *syntax.Attribute) syntax.Expr {
	if a.Arg == nil {
		panic(c.errorf(a.At, "the %s attribute needs a number", a.Name.Name))
	}
	return a.Arg
}
