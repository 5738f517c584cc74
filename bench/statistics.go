package bench

import (
	"math"
	"slices"
)

// placementNoise is the difference that the addresses of two copies of the same code can make.
const placementNoise = 0.02

// quantile returns the value below which a fraction of the sorted values lie.
func quantile(sorted []float64, fraction float64) float64 {
	at := min(max(fraction, 0), 1) * float64(len(sorted)-1)
	below, above := sorted[int(at)], sorted[int(math.Ceil(at))]
	return below + (above-below)*(at-math.Floor(at))
}

// summarize returns the median nanoseconds, and half the distance between the quartiles as a part of that.
func summarize(samples []Sample) (median, spread float64) {
	var times []float64
	for _, s := range samples {
		times = append(times, s.Each())
	}
	slices.Sort(times)
	median = quantile(times, 0.5)
	return median, (quantile(times, 0.75) - quantile(times, 0.25)) / 2 / median
}

// speedup returns the median, over the rounds, of base's time divided by the other's. That is
// noise if its 99% confidence interval, from the sign test, comes within placementNoise of 1.
func speedup(base, other []Sample) (ratio float64, noise bool) {
	ratios := make([]float64, len(base))
	for i := range ratios {
		ratios[i] = base[i].Each() / other[i].Each()
	}
	slices.Sort(ratios)
	const z = 2.576
	reach := z / 2 / math.Sqrt(float64(len(ratios)))
	return quantile(ratios, 0.5), quantile(ratios, 0.5-reach) < 1+placementNoise && quantile(ratios, 0.5+reach) > 1-placementNoise
}
