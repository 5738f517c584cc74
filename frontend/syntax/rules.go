package syntax

import (
	"errors"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/goispc/goispc/frontend/token"
)

// This file joins participle to the parser. A rule of grammar.go hands its parts
// back to methods of the parser, which know the scope, recover from errors and
// climb precedence. participle picks the method by the field's interface type.
type (
	expression   interface{ Expr } // with commas
	assignment   interface{ Expr } // without commas
	constant     interface{ Expr } // without assignments
	attributeArg interface{ Expr }
	statement    interface{ Stmt }
	forInit      interface{ Stmt }

	newName interface{ part[*Ident] } // declares a variable
	tag     interface{ part[*Ident] } // declares a struct or enum, if present
	word    interface{ part[*Ident] } // may be a keyword

	// A part carries a value that is not of an interface type.
	part[T any] interface{ get() T }
)

func (g *grammar) productions() []participle.Option {
	return []participle.Option{
		produce(g, func(p *parser) expression { return p.expression() }),
		produce(g, func(p *parser) assignment { return p.assignment() }),
		produce(g, func(p *parser) constant { return p.conditional() }),
		produce(g, func(p *parser) attributeArg { return p.attributeArg() }),
		produce(g, func(p *parser) statement { return p.substatement() }),
		produce(g, func(p *parser) forInit { return p.simpleStatement() }),
		produce(g, func(p *parser) newName { return carry(p.newName(ValueName)) }),
		produce(g, func(p *parser) word { return carry(p.word()) }),
		produce(g, func(p *parser) part[*Ident] { return carry(p.name()) }),
		produce(g, func(p *parser) part[*StringLit] { return carry(p.stringLit()) }),
		produce(g, func(p *parser) part[*Type] { return carry(p.parameter()) }),
		produce(g, func(p *parser) part[*Specs] { return carry(p.specs()) }),
		produce(g, func(p *parser) part[*TemplateParam] { return carry(p.templateParam()) }),
		produce(g, func(p *parser) part[[]*GenDecl] { return carry(p.members()) }),
		produceUnless(g, token.LBrace, func(p *parser) tag { return carry(p.newName(TypeName)) }),
		produceUnless(g, token.RBrace, func(p *parser) part[*Enumerator] { return carry(p.enumerator()) }),
	}
}

// produce makes parse the source of fields of type T.
func produce[T any](g *grammar, parse func(*parser) T) participle.Option {
	return produceUnless(g, token.Directive, parse) // no parser meets a Directive
}

// produceUnless is produce for a part that is absent when the next token is of kind absent.
func produceUnless[T any](g *grammar, absent token.Kind, parse func(*parser) T) participle.Option {
	return participle.ParseTypeWith(func(cursor *lexer.PeekingLexer) (result T, err error) {
		p, outer := g.parser, g.parser.cursor
		p.cursor = cursor
		if p.kind() == absent {
			err = participle.NextMatch
		} else {
			result = parse(p)
		}
		p.cursor = outer // not deferred: after a mistake, attempt reads how far the inner cursor came
		return result, err
	})
}

type carried[T any] struct{ value T }

func (c carried[T]) get() T { return c.value }

func carry[T any](value T) part[T] { return carried[T]{value} }

// optional returns the value of a part, or nil if it is absent.
func optional[T any](p part[T]) (value T) {
	if p != nil {
		value = p.get()
	}
	return value
}

func values[T any](parts []part[T]) []T {
	list := make([]T, len(parts))
	for i, p := range parts {
		list[i] = p.get()
	}
	return list
}

// A grammar is the rules, bound to the one parser that is using them:
// participle has no way to pass state to a production.
type grammar struct {
	grammarRules
	options []participle.Option
	parser  *parser
}

// idleGrammars saves building the rules again for each function of the library.
var idleGrammars sync.Pool

func borrowGrammar(p *parser) *grammar {
	g, ok := idleGrammars.Get().(*grammar)
	if !ok {
		g = &grammar{}
		g.options = append(g.productions(), participle.UseLookahead(0))
	}
	g.parser = p
	return g
}

func (g *grammar) release() {
	g.parser = nil
	idleGrammars.Put(g)
}

// A rule parses the struct R by its tags. It is built when a program first needs it.
type rule[R any] struct{ built *participle.Parser[R] }

func (r *rule[R]) parse(p *parser) *R {
	if r.built == nil {
		r.built = participle.MustBuild[R](p.grammar.options...)
	}
	result, err := r.built.ParseFromLexer(p.cursor, participle.AllowTrailing(true))
	if err != nil {
		p.failRule(err)
	}
	return result
}

// failRule words participle's error. Productions report their own, so this one
// is a missing literal, which the message quotes first in what it expected.
func (p *parser) failRule(err error) {
	if unexpected, ok := errors.AsType[*participle.UnexpectedTokenError](err); ok {
		_, expected, _ := strings.Cut(unexpected.Message(), "(expected ")
		if quoted := strings.Split(expected, `"`); len(quoted) > 2 && strings.Trim(quoted[0], "(") == "" {
			p.failMissing(quoted[1])
		}
	}
	p.fail(p.peek(0).Span, "unexpected %s", p.peek(0).Describe())
}

// newCursor gives participle its copy of tokens, in which only keywords and
// operators have a spelling: the rules' literals must match nothing else.
func newCursor(tokens []token.Token) *lexer.PeekingLexer {
	feed := tokenFeed(tokens)
	cursor, _ := lexer.Upgrade(&feed) // a feed never fails
	return cursor
}

type tokenFeed []token.Token

func (f *tokenFeed) Next() (lexer.Token, error) {
	kind := (*f)[0].Kind
	*f = (*f)[1:]
	if kind == token.EOF {
		return lexer.Token{Type: lexer.EOF}, nil
	}
	return lexer.Token{Value: kind.String()}, nil
}
