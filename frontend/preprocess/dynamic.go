package preprocess

import (
	"path/filepath"
	"strconv"
	"time"

	"github.com/goispc/goispc/frontend/token"
)

// A dynamic computes the one token that a use of a built-in macro stands for.
type dynamic func(p *preprocessor, use token.Token) token.Token

func dynamicMacros() map[string]dynamic {
	return map[string]dynamic{
		"_Pragma":            (*preprocessor).pragmaOperator,
		"__has_include":      (*preprocessor).hasInclude,
		"__has_include_next": (*preprocessor).hasInclude,
		"__LINE__": func(p *preprocessor, use token.Token) token.Token {
			return number(p.files.Position(use.Span.Start).Line)
		},
		"__FILE__": func(p *preprocessor, use token.Token) token.Token {
			return text(p.files.Position(use.Span.Start).File)
		},
		"__FILE_NAME__": func(p *preprocessor, use token.Token) token.Token {
			return text(filepath.Base(p.files.Position(use.Span.Start).File))
		},
		"__COUNTER__": func(p *preprocessor, _ token.Token) token.Token {
			p.counter++
			return number(p.counter - 1)
		},
		"__BASE_FILE__":     func(p *preprocessor, _ token.Token) token.Token { return text(p.inputs[0].file.Name) },
		"__INCLUDE_LEVEL__": func(p *preprocessor, _ token.Token) token.Token { return number(len(p.inputs) - 1) },
		"__DATE__":          func(*preprocessor, token.Token) token.Token { return text(time.Now().Format("Jan _2 2006")) },
		"__TIME__":          func(*preprocessor, token.Token) token.Token { return text(time.Now().Format(time.TimeOnly)) },
	}
}

func number(n int) token.Token  { return token.Token{Kind: token.Number, Text: strconv.Itoa(n)} }
func text(s string) token.Token { return token.Token{Kind: token.String, Text: token.Quote(s)} }
func truth(b bool) token.Token  { return number(int(boolean(b).bits)) }
