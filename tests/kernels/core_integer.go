package kernels

import "github.com/goispc/goispc/tests/call"

func audioMix(c *Case, n int) {
	const voiceGain, musicGain = 3700, 1900
	voice, music, out := random[int16](c, n, -32768, 32768), random[int16](c, n, -32768, 32768), make([]int16, n)
	c.set(func() {
		for i := range out {
			mixed := (int32(voice[i])*voiceGain + int32(music[i])*musicGain) >> 12
			out[i] = int16(min(max(mixed, -32768), 32767))
		}
	}, slice(voice), slice(music), slice(out), call.Scalar[int16](voiceGain), call.Scalar[int16](musicGain), count(n))
}

func blur(c *Case, width int) {
	height, stride := width/4+1, width+2
	src, dst := c.bytes(stride*(height+2)), make([]uint8, width*height)
	rowSum := func(at int) int { return int(src[at]) + 2*int(src[at+1]) + int(src[at+2]) }
	c.set(func() {
		for y := range height {
			for x := range width {
				at := y*stride + x
				dst[y*width+x] = uint8((rowSum(at) + 2*rowSum(at+stride) + rowSum(at+2*stride) + 8) >> 4)
			}
		}
	}, slice(src), slice(dst), count(width), count(height))
}

func countWords(c *Case, n int) {
	text, words := c.text(n), new(int32)
	c.set(func() {
		found, afterBlank := int32(0), true
		for _, b := range text {
			blank := b == ' ' || b == '\n' || b == '\t'
			if afterBlank && !blank {
				found++
			}
			afterBlank = blank
		}
		*words = found
	}, slice(text), count(n), call.Result(words))
}

func filterRange(c *Case, n int) {
	const lo, hi = 0.3, 0.65
	values, rows, kept := c.floats(n, 0, 1), make([]int32, n), new(int32)
	c.set(func() {
		next := int32(0)
		for i, v := range values {
			if v >= lo && v < hi {
				rows[next] = int32(i)
				next++
			}
		}
		*kept = next
	}, slice(values), float(lo), float(hi), slice(rows), count(n), call.Result(kept))
}

func hashKeys(c *Case, n int) {
	const seed, mask = 90210, 0xfffff
	keys, buckets := c.words(n), make([]uint32, n)
	c.set(func() {
		for i, key := range keys {
			h := key + seed
			h = (h ^ h>>15) * 0x6b43a9b5
			h = (h ^ h>>13) * 0x4d2c6dfd
			buckets[i] = (h ^ h>>16) & mask
		}
	}, slice(keys), slice(buckets), call.Scalar[uint32](seed), call.Scalar[uint32](mask), count(n))
}

// runningSums replaces each value by the sum up to it.
func runningSums(s []int32) []int32 {
	for i := 1; i < len(s); i++ {
		s[i] += s[i-1]
	}
	return s
}

func lowerBound(c *Case, n int) {
	table := runningSums(c.ints(1500, 0, 20))
	keys, positions := c.ints(n, -100, float64(table[len(table)-1]+100)), make([]int32, n)
	c.set(func() {
		for i, key := range keys {
			lo, hi := 0, len(table)
			for lo < hi {
				if mid := (lo + hi) >> 1; table[mid] < key {
					lo = mid + 1
				} else {
					hi = mid
				}
			}
			positions[i] = int32(lo)
		}
	}, slice(table), count(len(table)), slice(keys), slice(positions), count(n))
}

func prefixSum(c *Case, n int) {
	counts, offsets, total := c.ints(n, 0, 1000), make([]int32, n), new(int32)
	c.set(func() {
		sum := int32(0)
		for i, k := range counts {
			offsets[i] = sum
			sum += k
		}
		*total = sum
	}, slice(counts), slice(offsets), count(n), call.Result(total))
}

func rgbToGray(c *Case, n int) {
	rgb, gray := c.bytes(3*n), make([]uint8, n)
	c.set(func() {
		for i := range gray {
			gray[i] = uint8((54*int(rgb[3*i]) + 183*int(rgb[3*i+1]) + 19*int(rgb[3*i+2]) + 128) >> 8)
		}
	}, slice(rgb), slice(gray), count(n))
}
