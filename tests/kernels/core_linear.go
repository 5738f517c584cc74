package kernels

import "github.com/goispc/goispc/tests/call"

func curveLookup(c *Case, n int) {
	const entries = 257
	curve, x, y := c.floats(entries, 0, 1), c.floats(n, -0.05, 1.05), c.out(n, 5e-7, 0)
	c.set(func() {
		for i := range y {
			pos := min(max(x[i], 0), 1) * (entries - 1)
			cell := min(int(pos), entries-2)
			y[i] = curve[cell] + (pos-float32(cell))*(curve[cell+1]-curve[cell])
		}
	}, slice(curve), count(entries), slice(x), slice(y), count(n))
}

func dot(c *Case, n int) {
	x, y, result := c.floats(n, -1, 1), c.floats(n, -1, 1), c.out(1, 2e-7*float64(n), 0)
	c.set(func() {
		var sum float32
		for i := range x {
			sum += x[i] * y[i]
		}
		result[0] = sum
	}, slice(x), slice(y), count(n), call.Result(&result[0]))
}

func jacobi(c *Case, width int) {
	height, stride := width/4+1, width+2
	cells := stride * (height + 2)
	u, source, next := c.floats(cells, 0, 1), c.floats(cells, -1, 1), c.out(cells, 5e-7, 0)
	c.set(func() {
		for y := 1; y <= height; y++ {
			for at := y*stride + 1; at <= y*stride+width; at++ {
				next[at] = 0.25 * (u[at-1] + u[at+1] + u[at-stride] + u[at+stride] + source[at])
			}
		}
	}, slice(u), slice(source), slice(next), count(width), count(height))
}

func matmul(c *Case, cols int) {
	rows, inner := cols*3/4+1, cols*7/8+2
	a, b, product := c.floats(rows*inner, -1, 1), c.floats(inner*cols, -1, 1), c.out(rows*cols, 2e-7*float64(inner), 0)
	c.set(func() {
		clear(product)
		for r := range rows {
			out := product[r*cols:][:cols]
			for k, factor := range a[r*inner:][:inner] {
				for j, v := range b[k*cols:][:cols] {
					out[j] += factor * v
				}
			}
		}
	}, slice(a), slice(b), slice(product), count(rows), count(inner), count(cols))
}

func polynomial(c *Case, n int) {
	const terms = 10
	coeff, x, y := c.floats(terms, -1, 1), c.floats(n, -1, 1), c.out(n, 2e-6, 1e-6)
	c.set(func() {
		for i, t := range x {
			sum := coeff[terms-1]
			for k := terms - 2; k >= 0; k-- {
				sum = sum*t + coeff[k]
			}
			y[i] = sum
		}
	}, slice(coeff), slice(x), slice(y), count(n))
}

func saxpy(c *Case, n int) {
	const scale = 0.3
	x, y := c.floats(n, -1, 1), near(c, c.floats(n, -1, 1), 3e-7, 0)
	c.set(func() {
		for i := range y {
			y[i] += scale * x[i]
		}
	}, float(scale), slice(x), slice(y), count(n))
}

func spmvCSR(c *Case, rows int) {
	start := runningSums(append([]int32{0}, c.ints(rows, 4, 12)...))
	entries := int(start[rows])
	column, value := c.ints(entries, 0, float64(rows)), c.floats(entries, -1, 1)
	x, y := c.floats(rows, -1, 1), c.out(rows, 2e-6, 0)
	c.set(func() {
		for r := range y {
			var sum float32
			for k := start[r]; k < start[r+1]; k++ {
				sum += value[k] * x[column[k]]
			}
			y[r] = sum
		}
	}, slice(start), slice(column), slice(value), slice(x), slice(y), count(rows))
}

func springs(c *Case, n int) {
	// Without damping, repeated calls never decay into denormals.
	const stiffness, damping, dt = 20, 0, 0.016
	pos, vel, target := near(c, c.floats(n, -1, 1), 3e-7, 0), near(c, c.floats(n, -1, 1), 5e-7, 0), c.floats(n, -1, 1)
	c.set(func() {
		for i := range pos {
			vel[i] += dt * (stiffness*(target[i]-pos[i]) - damping*vel[i])
			pos[i] += dt * vel[i]
		}
	}, slice(pos), slice(vel), slice(target), float(stiffness), float(damping), float(dt), count(n))
}

func transformPoints(c *Case, n int) {
	m, src, dst := c.floats(12, -1, 1), c.floats(3*n, -1, 1), c.out(3*n, 1e-6, 0)
	c.set(func() {
		for i := 0; i < len(dst); i += 3 {
			x, y, z := src[i], src[i+1], src[i+2]
			dst[i] = m[0]*x + m[1]*y + m[2]*z + m[3]
			dst[i+1] = m[4]*x + m[5]*y + m[6]*z + m[7]
			dst[i+2] = m[8]*x + m[9]*y + m[10]*z + m[11]
		}
	}, slice(m), slice(src), slice(dst), count(n))
}

func triad(c *Case, n int) {
	const scale = 1.7
	out, u, v := near(c, make([]float64, n), 1e-15, 0), random[float64](c, n, -1, 1), random[float64](c, n, -1, 1)
	c.set(func() {
		for i := range out {
			out[i] = u[i] + scale*v[i]
		}
	}, slice(out), slice(u), slice(v), call.Scalar(scale), count(n))
}
