package index

import (
	"fmt"
	"iter"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/goispc/goispc/frontend/syntax"
	"github.com/goispc/goispc/frontend/token"
)

// An Index is the text of an index. Each line but the first is an Entry.
type Index string

// An Entry is one declaration of one name.
type Entry struct {
	syntax.Declared
	Source
}

// A Source is a declaration, and where it was written.
type Source struct {
	File string
	Line int
	Head string // all of it but a function's body
	Body string
}

var kindNames = []string{syntax.ValueName: "value", syntax.TypeName: "type", syntax.TemplateName: "template"}

func (e Entry) String() string {
	return fmt.Sprintf("%s\t%s\t%s\t%d\t%s\t%s", e.Name, kindNames[e.Kind], e.File, e.Line, e.Head, e.Body)
}

func parseEntry(line string) Entry {
	fields := strings.SplitN(line, "\t", 6)
	number, _ := strconv.Atoi(fields[3]) // String wrote it
	return Entry{
		syntax.Declared{Name: fields[0], Kind: syntax.NameKind(slices.Index(kindNames, fields[1]))},
		Source{fields[2], number, fields[4], fields[5]},
	}
}

// Entries yields the declarations of name.
func (x Index) Entries(name string) iter.Seq[Entry] {
	text, key := string(x), name+"\t"
	lineAfter := func(offset int) string {
		_, rest, _ := strings.Cut(text[offset:], "\n")
		return rest
	}
	return func(yield func(Entry) bool) {
		offset := sort.Search(len(text), func(offset int) bool {
			rest := lineAfter(offset)
			return rest == "" || rest >= key
		})
		for line := range strings.Lines(lineAfter(offset)) {
			if !strings.HasPrefix(line, key) || !yield(parseEntry(strings.TrimSuffix(line, "\n"))) {
				return
			}
		}
	}
}

// Kind returns the kind of name. One template among its overloads makes it a template.
func (x Index) Kind(name string) (kind syntax.NameKind) {
	for entry := range x.Entries(name) {
		kind = max(kind, entry.Kind)
	}
	return kind
}

// spell writes tokens on one line. A pragma, which has no line of its own there,
// becomes a # and a string.
func spell(tokens []token.Token) string {
	var b strings.Builder
	for i, t := range tokens {
		if i > 0 && token.NeedsSpace(tokens[i-1], t) {
			b.WriteByte(' ')
		}
		if t.Kind == token.Pragma {
			t.Text = "#" + token.Quote(t.Text)
		}
		b.WriteString(t.Text)
	}
	return b.String()
}

// RestorePragmas turns the pragmas among the tokens of a Body back into Pragma tokens.
func RestorePragmas(tokens []token.Token) []token.Token {
	for i, t := range tokens {
		if t.Kind == token.Hash {
			tokens[i+1].Kind, tokens[i+1].Text = token.Pragma, strings.Trim(tokens[i+1].Text, `"`)
		}
	}
	return slices.DeleteFunc(tokens, func(t token.Token) bool { return t.Kind == token.Hash })
}
