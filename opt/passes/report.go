package passes

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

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
	source.Annotation
	Pass string

	about *ir.Value // which copy
	op    ir.Op     // what that was at the time
}

// A topic is one decision about one piece of the source.
type topic struct {
	pos  source.Pos
	op   ir.Op
	pass string
}

func (r Remark) topic() topic {
	if r.Missed && r.Pass == "gathers" { // It reports what an earlier pass has left.
		return topic{r.Pos, r.op, "accesses"}
	}
	return topic{r.Pos, r.op, r.Pass}
}

// Annotations returns the remarks in order of position, once for all copies of the code.
// A miss, or the fate of a loop, says so if it holds only for some copies.
func (r *Report) Annotations() (list []source.Annotation) {
	type claim struct {
		topic
		text string // empty for the claim of every remark on the topic
	}
	copies := map[claim]map[*ir.Value]bool{}
	for _, remark := range r.Remarks {
		for _, c := range []claim{{remark.topic(), remark.Text}, {remark.topic(), ""}} {
			if copies[c] == nil {
				copies[c] = map[*ir.Value]bool{}
			}
			copies[c][remark.about] = true
		}
	}
	seen := map[source.Annotation]bool{}
	for _, remark := range r.Remarks {
		a, t := remark.Annotation, remark.topic()
		if (a.Missed || t.op == ir.Loop || t.op == ir.Foreach) && len(copies[claim{t, a.Text}]) < len(copies[claim{t, ""}]) {
			a.Text = "in some copies, " + a.Text
		}
		if !seen[a] {
			seen[a], list = true, append(list, a)
		}
	}
	slices.SortStableFunc(list, func(a, b source.Annotation) int { return cmp.Compare(a.Pos, b.Pos) })
	return list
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
	c.remark(v, Remark{Annotation: source.Annotation{Missed: true, Advice: advice}}, format, args...)
}

func (c *context) remark(v *ir.Value, r Remark, format string, args ...any) {
	if c.Report != nil && !c.quiet && v.Pos != source.NoPos {
		r.Pos, r.Pass, r.Text = v.Pos, c.pass, fmt.Sprintf(format, args...)
		r.about, r.op = v, v.Op
		c.Report.Remarks = append(c.Report.Remarks, r)
	}
}

// operationNames are the words for the operations whose names in the IR would puzzle a user.
var operationNames = map[ir.Op]string{
	ir.Add: "addition", ir.Sub: "subtraction", ir.Mul: "multiplication", ir.FDiv: "division", ir.FMA: "multiply-add",
	ir.Sqrt: "square root", ir.Select: "blend", ir.Splat: "broadcast", ir.Index: "address", ir.Move: "copy of memory",
	ir.Fill: "filling of memory", ir.CallIndirect: "call through a pointer",
	ir.Gather: "load", ir.Scatter: "store", // They may yet become vector accesses.
}

// describe names an operation as a user would.
func describe(v *ir.Value) string {
	switch {
	case v.Op == ir.Load && v.Type.Varying():
		return "vector load"
	case v.Op == ir.Call && v.Callee().Has(ir.Library):
		return "call into the standard library"
	case v.Op == ir.Call && v.Callee().SourceName != "":
		return "call of " + v.Callee().SourceName
	case v.Op.IsDivision():
		return "division"
	case v.Op.IsCompare():
		return "comparison"
	case v.Op.IsConversion():
		return "conversion"
	}
	return cmp.Or(operationNames[v.Op], strings.ReplaceAll(v.Op.String(), "_", " "))
}
