package library

import (
	"math"
	"math/rand/v2"
)

// A format is float16, float or double.
type format struct {
	name           string
	fraction       int // bits
	maxExponent    int
	round          func(float64) float64
	fromRandomBits func(uint64) float64
}

var (
	halves = format{
		"float16", 10, 15, roundToHalf,
		func(b uint64) float64 { return math.Ldexp(float64(int16(b)>>4), int(b>>16%31)-25) },
	}
	floats = format{
		"float", 23, 127,
		func(x float64) float64 { return float64(float32(x)) },
		func(b uint64) float64 { return float64(math.Float32frombits(uint32(b))) },
	}
	doubles = format{"double", 52, 1023, func(x float64) float64 { return x }, math.Float64frombits}
)

func roundToHalf(x float64) float64 {
	if math.Abs(x) >= 65520 { // halfway from the largest to 2^16
		return x * math.Inf(1)
	}
	spacing := format{fraction: 10, maxExponent: 15}.ulp(x)
	return math.RoundToEven(x/spacing) * spacing
}

// ulp is the spacing of the format's numbers at x.
func (f format) ulp(x float64) float64 {
	exponent := min(max(math.Ilogb(x), 1-f.maxExponent), f.maxExponent)
	return math.Ldexp(1, exponent-f.fraction)
}

// edges are special values, the ends of ranges, and the angles nearest to a multiple of pi/2.
func (f format) edges() []float64 {
	largest, smallest := math.Ldexp(2-f.ulp(1), f.maxExponent), f.ulp(0)
	edges := []float64{math.NaN()}
	for _, x := range []float64{
		0, 0.5, 1, 2, 3, 27, math.Pi / 2, math.Pi, math.Inf(1),
		largest, smallest, math.Ldexp(smallest, f.fraction), math.Log(2) * float64(f.maxExponent+1),
		math.Log(2) * float64(f.maxExponent+f.fraction), 16367173 * 0x1p72, 6381956970095103 * 0x1p797,
	} {
		edges = append(edges, f.round(x), -f.round(x))
	}
	return edges
}

// hardest are the floats with the largest errors, one for each function, from a search of all in its main range.
var hardest = []float64{
	4505.16895, 2228.89746, 6076.68652, 3890.98779, 4387.36279, 0.500645816, -0.103874177, 1.01669693, 0.123991385, 5.83785534,
	0.062424507, -2.94681048, 87.7357941, 0.784363687, 0.414458126, 0.0680881739, 1.04667568, 2.04221606, 0.066407226, 0.0638283715,
}

// draw returns a number of one of several kinds, each of which strains some functions.
func (f format) draw(r *rand.Rand, kind int) float64 {
	signed := 2*r.Float64() - 1
	switch kind % 6 {
	case 0:
		return f.fromRandomBits(r.Uint64())
	case 1:
		return 2 * signed
	case 2:
		return signed * math.Exp2(14*r.Float64()-3)
	case 3:
		return signed * math.Exp2(70*r.Float64()-25)
	case 4:
		return math.Floor(math.Exp2(r.Float64()*float64(f.fraction-4))) * math.Pi / 2
	default:
		return 1 + signed*math.Exp2(-r.Float64()*float64(f.fraction))
	}
}

// second returns a second argument to go with x.
func (f format) second(r *rand.Rand, kind int, x float64) float64 {
	signed := 2*r.Float64() - 1
	switch kind % 5 {
	case 0: // x to this power is anywhere in the range
		return signed * float64(f.maxExponent+f.fraction) / math.Log2(math.Abs(x))
	case 1:
		return 140 * signed
	case 2:
		return math.Round(20 * signed)
	default:
		return f.draw(r, r.IntN(6))
	}
}

// arguments returns every pair of edges, the hardest, and n seeded pairs. Those of a kind come in
// runs, so that there are gangs in which no lane takes a slow path.
func (f format) arguments(n int) (xs, ys []float64) {
	edges := f.edges()
	for _, y := range edges {
		for _, x := range edges {
			xs, ys = append(xs, x), append(ys, y)
		}
	}
	for _, x := range hardest {
		xs, ys = append(xs, f.round(x)), append(ys, 1)
	}
	const run = 64
	r := rand.New(rand.NewPCG(1, 2))
	for i := range n {
		x := f.round(f.draw(r, i/run))
		xs, ys = append(xs, x), append(ys, f.round(f.second(r, i/run, x)))
	}
	return xs, ys
}
