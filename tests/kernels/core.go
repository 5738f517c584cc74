package kernels

// Core returns the everyday kernels.
func Core() []Kernel {
	return group("core", []row{
		{"audio_mix", [5]int{63, 128, 220, 441, 22051}, audioMix, steady},
		{"blur", [5]int{19, 32, 40, 53, 427}, blur, steady},
		{"count_words", [5]int{71, 140, 256, 499, 60013}, countWords, branching},
		{"curve_lookup", [5]int{37, 64, 110, 245, 10007}, curveLookup, steady},
		{"dot", [5]int{50, 99, 128, 300, 3001}, dot, steady},
		{"escape_time", [5]int{11, 16, 20, 27, 123}, escapeTime, steady},
		{"filter_range", [5]int{57, 128, 200, 391, 20011}, filterRange, branching},
		{"great_circle", [5]int{21, 50, 64, 123, 3001}, greatCircle, branching},
		{"hash_keys", [5]int{41, 64, 122, 300, 10007}, hashKeys, steady},
		{"jacobi", [5]int{13, 20, 32, 43, 251}, jacobi, steady},
		{"lower_bound", [5]int{25, 64, 100, 203, 8009}, lowerBound, branching},
		{"matmul", [5]int{7, 12, 16, 21, 93}, matmul, steady},
		{"nbody", [5]int{13, 27, 32, 50, 379}, nbody, steady},
		{"normalize", [5]int{27, 64, 100, 181, 5003}, normalize, steady},
		{"option_price", [5]int{30, 64, 101, 175, 5003}, optionPrice, steady},
		{"polynomial", [5]int{45, 128, 150, 251, 10007}, polynomial, steady},
		{"prefix_sum", [5]int{33, 100, 171, 256, 10007}, prefixSum, steady},
		{"ray_spheres", [5]int{35, 64, 99, 190, 4093}, raySpheres, steady},
		{"rgb_to_gray", [5]int{75, 128, 200, 333, 30011}, rgbToGray, steady},
		{"saxpy", [5]int{37, 64, 100, 203, 3001}, saxpy, steady},
		{"spmv_csr", [5]int{21, 50, 64, 115, 3001}, spmvCSR, branching},
		{"springs", [5]int{43, 64, 150, 270, 10007}, springs, steady},
		{"transform_points", [5]int{24, 64, 101, 187, 5003}, transformPoints, steady},
		{"triad", [5]int{29, 64, 90, 171, 2500003}, triad, steady},
	})
}
