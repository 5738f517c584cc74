package syntax

import (
	"maps"
	"sync"

	"github.com/alecthomas/participle/v2/lexer"

	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/frontend/token"
)

// The limits of the parser. They bound the depth of the tree, so later stages may recurse on it.
const (
	// MaxNesting limits how deeply statements, brackets, declarators and prefix
	// operators nest, all together. Each "else if" is one level.
	MaxNesting = 4096
	// MaxOperators limits the binary and postfix operators of one statement.
	MaxOperators = 50_000
)

// Parse parses a translation unit from tokens, which end with EOF. outer knows
// the names that the unit uses without declaring them, and may be nil.
//
// Syntax errors go to log, and the tree then lacks the statements that held them.
func Parse(tokens []token.Token, outer Names, log *source.Log) *File {
	file := &File{}
	run(tokens, newScope(outer), log, func(p *parser) {
		for p.kind() != token.EOF {
			file.Decls = p.externalDecl(file.Decls)
		}
	})
	return file
}

// ParseLazily parses a function or function template from head, the tokens
// before its body. It calls body for the rest when FuncDecl.Block is first called.
// The result is nil after a syntax error.
func ParseLazily(head []token.Token, body func() []token.Token, outer Names, log *source.Log) (decl Decl) {
	run(head, newScope(outer), log, func(p *parser) {
		p.laterBody = body
		p.attempt(func() { decl = p.topLevelDecl() })
	})
	return decl
}

// lazyBody returns a function that parses p.laterBody in the present scope.
func (p *parser) lazyBody() func() *Block {
	tokens, log, names := p.laterBody, p.log, p.scope
	names.kinds, names.shadowed = maps.Clone(names.kinds), nil
	return sync.OnceValue(func() *Block {
		body := &Block{}
		run(tokens(), names, log, func(p *parser) {
			p.attempt(func() { body = p.block() })
		})
		return body
	})
}

// A parser is the state of one parse.
type parser struct {
	tokens []token.Token
	// cursor is participle's place in tokens. It is a different object inside each rule.
	cursor  *lexer.PeekingLexer
	grammar *grammar
	scope   scope
	log     *source.Log

	laterBody  func() []token.Token // set by ParseLazily
	depth      int                  // counts towards MaxNesting
	operators  int                  // counts towards MaxOperators
	halfClosed int                  // the index of a >> whose first half has closed a <
	mistaken   bool                 // a mistake is unwinding the stack
	errors     int
	lastError  int // the index of the token at which the latest error was found
}

// run calls parse with a parser of tokens, and returns when it ends or gives up.
func run(tokens []token.Token, names scope, log *source.Log, parse func(*parser)) {
	p := &parser{tokens: tokens, cursor: newCursor(tokens), scope: names, log: log, lastError: -1}
	p.grammar = borrowGrammar(p)
	defer p.grammar.release()
	defer func() {
		if r := recover(); r != nil && r != (giveUp{}) {
			panic(r)
		}
	}()
	parse(p)
}

func (p *parser) index() int       { return p.cursor.Cursor() }
func (p *parser) kind() token.Kind { return p.tokens[p.index()].Kind }

// peek returns the token that is ahead places after the next one.
func (p *parser) peek(ahead int) token.Token { return p.tokens[min(p.index()+ahead, len(p.tokens)-1)] }

func (p *parser) next() token.Token {
	t := p.tokens[p.index()]
	p.cursor.Next()
	return t
}

// accept takes the next token if it is of kind k.
func (p *parser) accept(k token.Kind) bool {
	if p.kind() != k {
		return false
	}
	p.next()
	return true
}

func (p *parser) expect(k token.Kind) {
	if !p.accept(k) {
		p.failMissing(k.String())
	}
}

// closeAngle takes a >, or half of a >>, as in f<float<3>>(x).
func (p *parser) closeAngle() {
	switch {
	case p.kind() != token.Shr:
		p.expect(token.Gt)
	case p.halfClosed == p.index():
		p.next()
	default:
		p.halfClosed = p.index()
	}
}

// since returns the extent of the tokens taken from the index start on.
func (p *parser) since(start int) Extent {
	first := p.tokens[start].Span
	if p.index() == start {
		return Extent{source.At(first.Start)}
	}
	return Extent{first.To(p.tokens[p.index()-1].Span)}
}

// nest enters one level of nesting, which unnest leaves.
func (p *parser) nest() {
	if p.depth++; p.depth > MaxNesting {
		p.refuse("the program nests more than %d levels deep", MaxNesting)
	}
}

func (p *parser) unnest() { p.depth-- }

func (p *parser) countOperator() {
	if p.operators++; p.operators > MaxOperators {
		p.refuse("the statement has more than %d operators", MaxOperators)
	}
}
