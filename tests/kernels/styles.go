package kernels

import (
	"encoding/binary"
	"encoding/hex"
	"hash/crc32"
	"math"
	"slices"

	"github.com/goispc/goispc/tests/call"
)

// Styles returns kernels that are written in other manners than one foreach over plain arrays.
func Styles() []Kernel {
	return group("styles", []row{
		{"blend_over", [5]int{35, 64, 110, 203, 6007}, blendOver, steady},
		{"bounce", [5]int{27, 64, 90, 171, 4001}, bounce, branching},
		{"column_sums", [5]int{23, 64, 100, 187, 1009}, columnSums, steady},
		{"common_divisor", [5]int{21, 50, 64, 115, 2003}, commonDivisor, branching},
		{"complex_multiply_add", [5]int{29, 64, 100, 187, 3001}, complexMultiplyAdd, steady},
		{"crc_words", [5]int{41, 64, 122, 230, 5003}, crcWords, steady},
		{"face_normals", [5]int{26, 64, 100, 203, 3001}, faceNormals, steady},
		{"fir", [5]int{45, 64, 150, 251, 5003}, fir, steady},
		{"interior_steps", [5]int{37, 64, 100, 203, 3001}, interiorSteps, steady},
		{"leaky_relu", [5]int{37, 64, 100, 203, 5003}, leakyReLU, branching},
		{"median_of_five", [5]int{33, 100, 128, 221, 5003}, medianOfFive, steady},
		{"position_of_least", [5]int{50, 99, 128, 300, 10007}, positionOfLeast, branching},
		{"set_alpha", [5]int{31, 64, 100, 203, 3001}, setAlpha, steady},
		{"softmax", [5]int{10, 64, 100, 257, 5003}, softmax, steady},
		{"to_hex", [5]int{20, 32, 100, 333, 15013}, toHex, steady},
		{"to_upper", [5]int{13, 64, 140, 499, 20011}, toUpper, branching},
		{"tone_curve", [5]int{37, 64, 100, 203, 5003}, toneCurve, branching},
		{"unflatten", [5]int{25, 64, 100, 203, 4001}, unflatten, steady},
	})
}

func blendOver(c *Case, n int) {
	top, below, out := c.bytes(4*n), c.bytes(4*n), make([]uint8, 4*n)
	c.set(func() {
		for i := 0; i < len(out); i += 4 {
			alpha := int(top[i+3])
			for k := i; k < i+3; k++ {
				out[k] = uint8((int(top[k])*alpha + int(below[k])*(255-alpha) + 127) / 255)
			}
			out[i+3] = 255
		}
	}, slice(top), slice(below), slice(out), count(n))
}

func bounce(c *Case, n int) {
	const dt = 0.125 // a power of two, so that fusing the multiplication changes nothing
	particles := c.floats(4*n, 0, 1)
	advance := func(position, speed *float32) {
		if *position += *speed * dt; *position < 0 {
			*position, *speed = -*position, -*speed
		} else if *position > 1 {
			*position, *speed = 2-*position, -*speed
		}
	}
	c.set(func() {
		for i := 0; i < len(particles); i += 4 {
			advance(&particles[i], &particles[i+2])
			advance(&particles[i+1], &particles[i+3])
		}
	}, slice(particles), float(dt), count(n))
}

func columnSums(c *Case, n int) {
	const rows = 12
	matrix, sums := c.floats(rows*n, -1, 1), make([]float32, n)
	c.set(func() {
		clear(sums)
		for r := range rows {
			for i, x := range matrix[r*n:][:n] {
				sums[i] += x
			}
		}
	}, slice(matrix), slice(sums), count(rows), count(n))
}

func commonDivisor(c *Case, n int) {
	a, b, out := c.words(n), random[uint32](c, n, 0, 1e6), make([]uint32, n)
	c.set(func() {
		for i, x := range a {
			for y := b[i]; y != 0; {
				x, y = y, x%y
			}
			out[i] = x
		}
	}, slice(a), slice(b), slice(out), count(n))
}

func complexMultiplyAdd(c *Case, n int) {
	x, y, z, out := c.floats(2*n, -1, 1), c.floats(2*n, -1, 1), c.floats(2*n, -1, 1), c.out(2*n, 5e-7, 0)
	c.set(func() {
		for i := 0; i < len(out); i += 2 {
			out[i], out[i+1] = x[i]*y[i]-x[i+1]*y[i+1]+z[i], x[i]*y[i+1]+x[i+1]*y[i]+z[i+1]
		}
	}, slice(x), slice(y), slice(z), slice(out), count(n))
}

func crcWords(c *Case, n int) {
	words, sums, four := c.words(n), make([]uint32, n), make([]byte, 4)
	c.set(func() {
		for i, w := range words {
			binary.LittleEndian.PutUint32(four, w)
			sums[i] = crc32.ChecksumIEEE(four)
		}
	}, slice(words), slice(sums), count(n))
}

func faceNormals(c *Case, n int) {
	const points = 1000
	vertices, corners, normals := c.floats(3*points, -1, 1), c.ints(3*n, 0, points), c.out(3*n, 1e-5, 0)
	c.set(func() {
		for i := 0; i < 3*n; i += 3 {
			var p, q [3]float32
			for k := range int32(3) {
				origin := vertices[3*corners[i]+k]
				p[k], q[k] = vertices[3*corners[i+1]+k]-origin, vertices[3*corners[i+2]+k]-origin
			}
			normals[i], normals[i+1], normals[i+2] = p[1]*q[2]-p[2]*q[1], p[2]*q[0]-p[0]*q[2], p[0]*q[1]-p[1]*q[0]
		}
	}, slice(vertices), slice(corners), slice(normals), count(n))
}

func fir(c *Case, n int) {
	const taps = 15
	samples, weights, out := c.floats(n+taps-1, -1, 1), c.floats(taps, -1, 1), c.out(n, 3e-6, 0)
	c.set(func() {
		for i := range out {
			var sum float32
			for k, w := range weights {
				sum += w * samples[i+k]
			}
			out[i] = sum
		}
	}, slice(samples), slice(weights), count(taps), slice(out), count(n))
}

func interiorSteps(c *Case, n int) {
	x, steps := c.floats(n, -1, 1), make([]float32, n)
	c.set(func() {
		for i := 1; i+1 < n; i++ {
			steps[i] = x[i+1] - x[i-1]
		}
	}, slice(x), slice(steps), count(n))
}

func leakyReLU(c *Case, n int) {
	const bias, leak = 0.1, 0.01
	x, y := c.floats(n, -1, 1), make([]float32, n)
	c.set(func() {
		for i, v := range x {
			if v += bias; v <= 0 {
				v *= leak
			}
			y[i] = v
		}
	}, slice(x), slice(y), float(bias), float(leak), count(n))
}

func medianOfFive(c *Case, n int) {
	samples, out := c.floats(n+4, -1, 1), make([]float32, n)
	c.set(func() {
		for i := range out {
			v := [5]float32(samples[i:])
			slices.Sort(v[:])
			out[i] = v[2]
		}
	}, slice(samples), slice(out), count(n))
}

func positionOfLeast(c *Case, n int) {
	values, position := c.ints(n, -1000, 1000), new(int32)
	c.set(func() {
		least, at := int32(math.MaxInt32), -1
		for i, v := range values {
			if v < least {
				least, at = v, i
			}
		}
		*position = int32(at)
	}, slice(values), count(n), call.Result(position))
}

func setAlpha(c *Case, n int) {
	alpha, rgba := c.floats(n, 0, 1), c.floats(4*n, 0, 1)
	c.set(func() {
		for i, a := range alpha {
			rgba[4*i+3] = a
		}
	}, slice(alpha), slice(rgba), count(n))
}

func softmax(c *Case, n int) {
	scores, p := c.floats(n, -5, 5), c.out(n, 0, 2e-5)
	c.set(func() {
		top, sum := float32(-math.MaxFloat32), 0.0
		for _, s := range scores {
			top = max(top, s)
		}
		for i, s := range scores {
			p[i] = exp(s - top)
			sum += float64(p[i])
		}
		for i := range p {
			p[i] *= float32(1 / sum)
		}
	}, slice(scores), slice(p), count(n))
}

func toHex(c *Case, n int) {
	bytes, text := c.bytes(n), make([]uint8, 2*n)
	c.set(func() { hex.Encode(text, bytes) }, slice(bytes), slice(text), count(n))
}

func toUpper(c *Case, n int) {
	text, out := c.text(n), make([]uint8, n)
	c.set(func() {
		for i, b := range text {
			if 'a' <= b && b <= 'z' {
				b -= 'a' - 'A'
			}
			out[i] = b
		}
	}, slice(text), slice(out), count(n))
}

func toneCurve(c *Case, n int) {
	x, y := c.floats(n, 0, 1), make([]float32, n)
	c.set(func() {
		for i, v := range x {
			switch {
			case v < 0.25:
				y[i] = 0
			case v < 0.75:
				y[i] = v * v
			default:
				y[i] = 1
			}
		}
	}, slice(x), slice(y), count(n))
}

func unflatten(c *Case, n int) {
	width, height := int32(300+n%7), int32(200+n%5)
	flat, x, y, z := c.ints(n, 0, 2e9), make([]int32, n), make([]int32, n), make([]int32, n)
	c.set(func() {
		for i, f := range flat {
			x[i], y[i], z[i] = f%width, f/width%height, f/width/height
		}
	}, slice(flat), call.Scalar(width), call.Scalar(height), slice(x), slice(y), slice(z), count(n))
}
