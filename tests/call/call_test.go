package call

import (
	"slices"
	"testing"
)

func TestRegionsKeepOverlaps(t *testing.T) {
	s := make([]int32, 20)
	regions, places := Regions([]Arg{Slice(s[2:8]), Scalar(int32(1)), Slice(s[:4]), Slice(s[8:10]), Slice(s[3:3])})
	var sizes []int
	for _, r := range regions {
		sizes = append(sizes, len(r))
	}
	if want := []int{32, 0, 8}; !slices.Equal(sizes, want) {
		t.Errorf("regions have sizes %v, want %v", sizes, want)
	}
	if want := []Place{{0, 8}, {}, {0, 0}, {2, 0}, {1, 0}}; !slices.Equal(places, want) {
		t.Errorf("places are %v, want %v", places, want)
	}
}

func TestScalarsFillARegister(t *testing.T) {
	for _, c := range []struct {
		arg  Arg
		want uint64
	}{
		{Scalar(int8(-2)), 1<<64 - 2},
		{Scalar(uint16(0xfffe)), 0xfffe},
		{Scalar(float32(-1)), 0xbf800000},
	} {
		if got := c.arg.Bits(); got != c.want {
			t.Errorf("%v is %#x, want %#x", c.arg.Kind, got, c.want)
		}
	}
	var r int16
	Result(&r).SetBits(0x1234ffff)
	if r != -1 {
		t.Errorf("result is %d, want -1", r)
	}
}
