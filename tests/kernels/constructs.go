package kernels

// Constructs returns a small kernel for each construct that is the language's own.
func Constructs() []Kernel {
	usual := [5]int{25, 64, 100, 203, 4001}
	return group("constructs", []row{
		{"active_lanes", usual, countKeys, branching},
		{"atomics", usual, countKeys, branching},
		{"function_pointers", usual, applyCodes, branching},
		{"short_vectors", usual, mixImages, steady},
		{"soa_blocks", usual, blockLengths, steady},
		{"struct_copies", usual, reorder, steady},
		{"switch_varying", usual, applyCodes, branching},
		{"tasks", [5]int{100, 1000, 4096, 9001, 400009}, roots, steady},
		{"tiles", [5]int{7, 12, 16, 21, 123}, transpose, steady},
		{"unique_values", usual, countKeys, branching},
	})
}

func countKeys(c *Case, n int) {
	const kinds = 6
	keys, counts := c.ints(n, 0, kinds), make([]int32, kinds)
	c.set(func() {
		for _, key := range keys {
			counts[key]++
		}
	}, slice(keys), slice(counts), count(n))
}

func applyCodes(c *Case, n int) {
	codes, a, b, out := c.ints(n, 0, 4), c.ints(n, -1000, 1000), c.ints(n, -1000, 1000), make([]int32, n)
	c.set(func() {
		for i, code := range codes {
			out[i] = [...]int32{a[i] + b[i], a[i] - b[i], a[i] * b[i], max(a[i], b[i])}[code]
		}
	}, slice(codes), slice(a), slice(b), slice(out), count(n))
}

func mixImages(c *Case, n int) {
	a, b, weight, out := c.floats(4*n, 0, 1), c.floats(4*n, 0, 1), c.floats(n, 0, 1), c.out(4*n, 2e-7, 0)
	c.set(func() {
		for i := range out {
			out[i] = a[i] + (b[i]-a[i])*weight[i/4]
		}
	}, slice(a), slice(b), slice(weight), slice(out), count(n))
}

func blockLengths(c *Case, n int) {
	blocks, out := c.floats((n+7)/8*24, -1, 1), c.out(n, 5e-7, 0)
	c.set(func() {
		for i := range out {
			p := blocks[i/8*24+i%8:]
			out[i] = p[0]*p[0] + p[8]*p[8] + p[16]*p[16]
		}
	}, slice(blocks), slice(out), count(n))
}

func reorder(c *Case, n int) {
	type record struct {
		id         int64
		score      float32
		year, kind int16
	}
	records, order, out := make([]record, n), c.ints(n, 0, float64(n)), make([]record, n)
	for i := range records {
		records[i] = record{c.rand.Int64(), c.rand.Float32(), int16(1900 + i%200), int16(i % 7)}
	}
	c.set(func() {
		for i, from := range order {
			out[i] = records[from]
		}
	}, slice(records), slice(order), slice(out), count(n))
}

func roots(c *Case, n int) {
	x, y := c.floats(n, 0, 100), make([]float32, n)
	c.set(func() {
		for i, v := range x {
			y[i] = sqrt(v)
		}
	}, slice(x), slice(y), count(n))
}

func transpose(c *Case, cols int) {
	rows := cols*3/4 + 1
	matrix, transposed := c.floats(rows*cols, -1, 1), make([]float32, rows*cols)
	c.set(func() {
		for r := range rows {
			for j := range cols {
				transposed[j*rows+r] = matrix[r*cols+j]
			}
		}
	}, slice(matrix), slice(transposed), count(rows), count(cols))
}
