package ir

import (
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// The grammar of the text form, which print.go writes.

type moduleText struct {
	Width   int           `parser:"'width' @Number"`
	Globals []*globalText `parser:"@@*"`
	Funcs   []*funcText   `parser:"@@*"`
}

type globalText struct {
	Name     string         `parser:"'global' '@' @(Word | String)"`
	Size     int64          `parser:"'[' @Number ','"`
	Align    int64          `parser:"@Number ']'"`
	Public   bool           `parser:"@'public'?"`
	External bool           `parser:"@'external'?"`
	Constant bool           `parser:"@'constant'?"`
	Data     string         `parser:"@String?"`
	Pointers []*pointerText `parser:"@@*"`
}

type pointerText struct {
	Offset int64  `parser:"'(' @Number ','"`
	To     string `parser:"'@' @(Word | String) ','"`
	Addend int64  `parser:"@Number ')'"`
}

type funcText struct {
	Name  string         `parser:"'func' '@' @(Word | String)"`
	Sig   *signatureText `parser:"@@"`
	Attrs []string       `parser:"((?! 'func') @Word)*"`
	Body  *regionText    `parser:"@@?"`
}

type signatureText struct {
	Params   []*passedText `parser:"'(' (@@ ','?)* ')'"`
	Results  []*passedText `parser:"('->' '(' (@@ ','?)* ')')?"`
	Masked   bool          `parser:"@'masked'?"`
	Variadic bool          `parser:"@'variadic'?"`
	Returned *recordText   `parser:"('returns' @@)?"`
}

type passedText struct {
	Name   string      `parser:"(@Local ':')?"`
	Type   string      `parser:"@Word"`
	Signed bool        `parser:"@'signed'?"`
	Record *recordText `parser:"('record' @@)?"`
	Bytes  bool        `parser:"@'bytes'?"`
	Lane   int         `parser:"('lane' @Number"`
	Vector int         `parser:"'of' @Number)?"`
}

type recordText struct {
	Size    int64    `parser:"'[' @Number ','"`
	Align   int64    `parser:"@Number"`
	Offsets []int64  `parser:"(',' @Number ':'"`
	Elems   []string `parser:"@Word)* ']'"`
}

type regionText struct {
	Params     []*passedText    `parser:"('(' (@@ ','?)* ')')?"`
	Operations []*operationText `parser:"'{' End (@@ End)* '}'"`
}

type operationText struct {
	Pos      lexer.Position
	Defines  []*passedText  `parser:"((?= Local) (@@ ','?)+ '=')?"`
	Op       string         `parser:"@Word"`
	Ints     []int64        `parser:"('[' (@Number ','?)+ ']')?"`
	Label    string         `parser:"@Label?"`
	Unroll   Unroll         `parser:"('unroll' '[' @Number ']')?"`
	Picks    []int64        `parser:"('picks' '[' @Number+ ']')?"`
	Name     string         `parser:"@String?"`
	Sig      *signatureText `parser:"('as' @@)?"`
	Operands []*operandText `parser:"(@@ ','?)*"`
	Regions  []*regionText  `parser:"@@*"`
}

type operandText struct {
	Local  string   `parser:"  @Local"`
	Symbol string   `parser:"| '@' @(Word | String)"`
	Lanes  []string `parser:"| ('<' (@(Number | Word) ','?)+ '>' | @(Number | Word))"`
	Type   string   `parser:"  ':' @Word"`
}

// A line's end matters only inside a function's body, where it ends an operation.
var grammar = sync.OnceValue(func() *participle.Parser[moduleText] {
	common := []lexer.Rule{
		{Name: "Open", Pattern: `\{`, Action: lexer.Push("Body")},
		{Name: "String", Pattern: `"(\\.|[^"\\])*"`},
		{Name: "Local", Pattern: `%\w+`},
		{Name: "Label", Pattern: `\^\w+`},
		{Name: "Number", Pattern: `-?\d[\w.]*([-+]\d+)?`},
		{Name: "Word", Pattern: `[\w.]+`},
		{Name: "Sign", Pattern: `->|[][@()<>,:=]`},
		{Name: "space", Pattern: `\s|//.*`},
	}
	tokens := lexer.MustStateful(lexer.Rules{
		"Root": common,
		"Body": append([]lexer.Rule{
			{Name: "End", Pattern: `([ \t]*(//.*)?\n)+`},
			{Name: "Close", Pattern: `\}`, Action: lexer.Pop()},
		}, common...),
	})
	return participle.MustBuild[moduleText](participle.Lexer(tokens), participle.UseLookahead(2))
})
