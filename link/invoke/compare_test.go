package invoke

import (
	"fmt"
	"testing"

	"github.com/goispc/goispc/link/signature"
)

func TestCompare(t *testing.T) {
	for _, c := range []struct {
		kind               signature.Kind
		got, want, outcome string
	}{
		{signature.Float, "nan,-0,inf", "nan,0,inf", "0 <nil>"},
		{signature.Double, "1,1000.5", "1,1000", "0.0005 <nil>"},
		{signature.Double, "0.25,1000", "0,1000", "0.0005 <nil>"}, // of the mean
		{signature.Double, "1,1002", "1,1000", "0.002 x[1] is 1002, not 1000"},
		{signature.Float, "0,1", "0,0", "+Inf x[1] is 1, not 0"},
		{signature.Float, "nan", "1", "+Inf x[0] is NaN, not 1"},
		{signature.Int64, "9007199254740993", "9007199254740992", "+Inf x[0] is 9007199254740993, not 9007199254740992"},
	} {
		array := func(word string) Value {
			v, err := parseList(signature.Scalar(c.kind), word)
			if err != nil {
				t.Fatal(err)
			}
			v.Name = "x"
			return v
		}
		if got := fmt.Sprint(array(c.got).Compare(array(c.want), 1e-3)); got != c.outcome {
			t.Errorf("%s against %s: got %s, want %s", c.got, c.want, got, c.outcome)
		}
	}
}
