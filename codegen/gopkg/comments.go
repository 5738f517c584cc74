package gopkg

import (
	"slices"
	"strings"
	"unicode"

	"github.com/goispc/goispc/frontend/source"
)

const directivePrefix = "//goispc:"

// A comment is what stands just above a declaration.
type comment struct {
	lines      []string // without their marks
	directives []directive
}

type directive struct {
	text string
	at   source.Span
}

// commentAbove returns the comment of the declaration whose name is at pos.
func commentAbove(files *source.FileSet, pos source.Pos) (c comment) {
	file := files.File(pos)
	if file == nil {
		return c
	}
	start := strings.LastIndexByte(file.Text[:file.Offset(pos)], '\n') + 1
	if strings.ContainsAny(file.Text[start:file.Offset(pos)], ";}") { // The comment is another declaration's.
		return c
	}
	for inBlock, inDeclaration := false, true; start > 0; {
		end := start - 1
		start = strings.LastIndexByte(file.Text[:end], '\n') + 1
		text := strings.TrimSpace(strings.TrimPrefix(file.Text[start:end], "\ufeff"))
		switch {
		case !inBlock && strings.HasPrefix(text, directivePrefix):
			words, _, _ := strings.Cut(text[len(directivePrefix):], "//")
			c.directives = append(c.directives, directive{words, source.Span{Start: file.Pos(start), End: file.Pos(end)}})
		case !inBlock && strings.HasPrefix(text, "//"):
			c.lines = append(c.lines, strings.TrimLeft(text, "/"))
		case inBlock || strings.HasSuffix(text, "*/") && strings.Index(text, "/*") <= 0:
			inBlock = !strings.HasPrefix(text, "/*")
			if inBlock && strings.Contains(text, "/*") { // It began after some code.
				return comment{}
			}
			text = strings.TrimPrefix(strings.TrimSuffix(text, "*/"), "/*")
			c.lines = append(c.lines, " "+strings.TrimSpace(strings.Trim(text, "*")))
		case inDeclaration && text != "" && !strings.ContainsAny(text, ";{}#"):
			continue // a line of qualifiers
		default:
			start = 0
		}
		inDeclaration = false
	}
	slices.Reverse(c.lines)
	slices.Reverse(c.directives)
	return c
}

// doc returns the comment as Go's, or else the fallback. If it starts with the source's name, it gets the Go name.
func (c comment) doc(name, goName, fallback string) string {
	var lines []string
	for _, line := range c.lines {
		lines = append(lines, strings.TrimPrefix(line, " "))
	}
	text := strings.TrimSpace(strings.Join(lines, "\n"))
	if rest, ok := strings.CutPrefix(text, name+" "); ok {
		text = goName + " " + rest
	}
	if text == "" {
		text = fallback
	}
	return goComment(text)
}

// goComment makes text a comment in which Go's tools find no directive.
func goComment(text string) string {
	text = strings.Map(func(r rune) rune {
		if r == '\n' || r == '\t' || unicode.IsGraphic(r) {
			return r
		}
		return -1
	}, strings.ReplaceAll(text, "+build", "+ build"))
	return "// " + strings.ReplaceAll(text, "\n", "\n// ") + "\n"
}
