package passes

import (
	"fmt"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/frontend/source"
)

// A Report is what the passes did to a module, and what they could not do.
type Report struct {
	Remarks  []Remark
	Counters map[Counter]int
}

// A Remark is about the code at one place in the source. Copies of that code may each have their own.
type Remark struct {
	Pos    source.Pos
	Pass   string
	Missed bool // it says why something did not happen
	Text   string
	Advice string // what the author could change, if anything
}

// A Counter names something that a pass counts.
type Counter struct{ Pass, Name string }

// count adds one to a counter of the running pass.
func (c *context) count(name string) {
	if r := c.Report; r != nil && !c.quiet {
		if r.Counters == nil {
			r.Counters = map[Counter]int{}
		}
		r.Counters[Counter{c.pass, name}]++
	}
}

// did counts a change to v, and describes it.
func (c *context) did(v *ir.Value, counter, format string, args ...any) {
	c.count(counter)
	c.remark(v, Remark{}, format, args...)
}

// missed says why v stays as it is, and what would help.
func (c *context) missed(v *ir.Value, advice, format string, args ...any) {
	c.remark(v, Remark{Missed: true, Advice: advice}, format, args...)
}

func (c *context) remark(v *ir.Value, r Remark, format string, args ...any) {
	if c.Report != nil && !c.quiet && v.Pos != source.NoPos {
		r.Pos, r.Pass, r.Text = v.Pos, c.pass, fmt.Sprintf(format, args...)
		c.Report.Remarks = append(c.Report.Remarks, r)
	}
}

// describe names an operation as a user would.
func describe(v *ir.Value) string {
	switch {
	case v.Op == ir.Load && v.Type.Varying():
		return "vector load"
	case v.Op == ir.FDiv, v.Op.IsDivision():
		return "division"
	}
	return v.Op.String()
}
