package check

import (
	"fmt"

	"github.com/goispc/goispc/frontend/source"
)

// An abandon is the panic that ends the checking of a construct whose cause is already reported.
type abandon struct{}

// try runs check, and reports whether it finished. Checking is abandoned by panic(c.errorf(...)),
// or by panic(abandon{}). Either way, try leaves the environment as it found it.
func (c *checker) try(check func()) (ok bool) {
	saved := c.env
	defer func() {
		c.env = saved
		switch cause := recover().(type) {
		case nil:
		case abandon, *source.Diagnostic:
			c.abandoned++
		default:
			panic(cause)
		}
	}()
	check()
	return true
}

// A remark identifies a message, which each instance of a template would otherwise repeat.
type remark struct {
	at      source.Span
	message string
}

func (c *checker) isNew(at source.Span, message string) bool {
	r := remark{at, message}
	if c.tentative || c.said[r] {
		return false
	}
	c.said[r] = true
	return true
}

// errorf reports an error. One inside the library is shown at the user's call that led to it.
func (c *checker) errorf(at source.Span, format string, args ...any) *source.Diagnostic {
	message := fmt.Sprintf(format, args...)
	if !c.isNew(at, message) {
		return &source.Diagnostic{}
	}
	if c.body == nil || c.body.origin == nil {
		return c.log.Errorf(at, "%s", message)
	}
	f := c.body.function
	if !f.Library {
		return c.log.Errorf(at, "%s", message).Notef(f.origin.at, "in %s, instantiated here", f.describe())
	}
	for f.origin.from != nil && f.origin.from.Library {
		f = f.origin.from
	}
	return c.log.Errorf(f.origin.at, "%s, in the library's %s", message, f.describe()).
		Notef(at, "the library fails here")
}

func (c *checker) warnf(at source.Span, format string, args ...any) *source.Diagnostic {
	if c.library || !c.isNew(at, format) {
		return &source.Diagnostic{}
	}
	return c.log.Warnf(at, format, args...)
}

func (c *checker) perff(at source.Span, format string, args ...any) {
	if !c.library && c.isNew(at, format) {
		c.log.Perff(at, format, args...)
	}
}

// nowhere is the span of a note that gives a remedy.
func nowhere() source.Span { return source.Span{} }

// count spells a number of things: "1 argument", "2 arguments".
func count(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}
