package passes

import (
	"fmt"
	"slices"
	"testing"

	"github.com/goispc/goispc/codegen/ir"
)

func TestAnnotationsMergeCopies(t *testing.T) {
	c := &context{Config: Config{Report: new(Report)}, pass: "foreach"}
	for _, gangs := range []int{4, 2, 4} {
		c.did(&ir.Value{Op: ir.Foreach, Pos: 3}, "loops", "unrolled by %d", gangs)
		loop := &ir.Value{Op: ir.Foreach, Pos: 2}
		c.missed(loop, "", "not interleaved")
		c.did(loop, "loops", "unrolled")
	}
	c.pass = "accesses"
	c.did(&ir.Value{Op: ir.Gather, Pos: 1}, "loads", "vector load")
	c.pass = "gathers"
	c.missed(&ir.Value{Op: ir.Gather, Pos: 1}, "", "gather")
	c.missed(&ir.Value{Op: ir.Scatter, Pos: 1}, "", "scatter")

	var got []string
	for _, a := range c.Report.Annotations() {
		got = append(got, fmt.Sprint(a.Pos, " ", a.Text))
	}
	want := []string{
		"1 vector load", "1 in some copies, gather", "1 scatter", "2 not interleaved", "2 unrolled",
		"3 in some copies, unrolled by 4", "3 in some copies, unrolled by 2",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}
