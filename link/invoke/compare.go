package invoke

import (
	"bytes"
	"fmt"
	"iter"
	"math"

	"github.com/goispc/goispc/link/signature"
)

// Compare returns how far the floats of v are from those of want, which has the same type and
// length. Each distance counts as a part of the wanted number, or of the mean magnitude if that
// is larger, since a sum that cancels keeps the error of its terms. It is an error if a distance
// exceeds the tolerance, or any other number differs. Pointers and padding are passed over.
func (v Value) Compare(want Value, tolerance float64) (worst float64, err error) {
	if bytes.Equal(v.Bytes, want.Bytes) {
		return 0, nil
	}
	typical := want.meanMagnitude()
	each, _ := composition(v.Type)
	next, stop := iter.Pull(want.scalars())
	defer stop()
	n := 0
	for got := range v.scalars() {
		wanted, _ := next()
		d := distance(got, wanted, typical)
		if worst = max(worst, d); d > tolerance || math.IsInf(d, 0) {
			return worst, v.mismatch(want, n/each)
		}
		n++
	}
	return worst, nil
}

func (v Value) mismatch(want Value, element int) error {
	name, at := v.Name, int64(element)*v.Type.Size
	if v.IsArray() {
		name = fmt.Sprintf("%s[%d]", name, element)
	}
	return fmt.Errorf("%s is %s, not %s", name, format(v.Type, v.Bytes[at:]), format(v.Type, want.Bytes[at:]))
}

func distance(got, want scalar, typical float64) float64 {
	x, y := got.float(), want.float()
	switch {
	case got.bits() == want.bits(), got.kind == signature.Pointer, got.kind.IsFloat() && (x == y || math.IsNaN(x) && math.IsNaN(y)):
		return 0
	case !got.kind.IsFloat() || !finite(x) || !finite(y):
		return math.Inf(1)
	}
	return math.Abs(x-y) / max(math.Abs(y), typical)
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

func (v Value) meanMagnitude() (mean float64) {
	n := 0.0
	for kind, x := range v.Numbers() {
		if kind.IsFloat() && finite(x) {
			n++
			mean += (math.Abs(x) - mean) / n
		}
	}
	return mean
}
