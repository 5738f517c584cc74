// Sums of narrow data, whose terms may change lanes where nothing can tell.

static uniform uint8 a[206];

// Fills a, and returns a length that the compiler does not know.
static noinline uniform int fill(const uniform int id[]) {
    for (uniform int i = 0; i < 206; i++)
        a[i] = i * 37 + 11;
    return 203 + id[0];
}

// want 25612
ONCE(bytes_summed) {
    uniform int length = fill(id);
    uint32 s = 1;
    foreach (i = 0 ... length)
        s += a[i];
    out[0] = (uniform int)reduce_add(s) - programCount;
}

// want 25491
ONCE(distances_summed_in_64_bits) {
    uniform int length = fill(id);
    int s = 0;
    foreach (i = 0 ... length)
        s += abs((int)a[i] - (int)a[i + 3]);
    out[0] = reduce_add(s);
}

// want 12888
ONCE(odd_bytes_summed) {
    uniform int length = fill(id);
    int s = 0;
    foreach (i = 0 ... length)
        if (a[i] & 1)
            s += a[i];
    out[0] = reduce_add(s);
}

// want -523326
ONCE(signed_products_summed) {
    uniform int length = fill(id);
    int s = 0;
    foreach (i = 0 ... length)
        s += (int)(int8)a[i] * (int)(int8)a[i + 3];
    out[0] = (uniform int)reduce_add(s);
}

// want 3258411
ONCE(squared_differences_summed) {
    uniform int length = fill(id);
    int s = 0;
    foreach (i = 0 ... length)
        s += ((int)a[i] - (int)a[i + 3]) * ((int)a[i] - (int)a[i + 3]);
    out[0] = (uniform int)reduce_add(s);
}

// want 77097
ONCE(rows_summed) {
    uniform int length = fill(id);
    int s = 0;
    for (uniform int row = id[0]; row < 3; row++)
        foreach (i = 0 ... length)
            s += a[row + i];
    out[0] = (uniform int)reduce_add(s);
}

// want 0
ONCE(each_lane_keeps_its_own_terms) {
    uniform int length = fill(id);
    int s = 0;
    foreach (i = 0 ... length)
        s += a[i];
    uniform int first = 0;
    for (uniform int i = 0; i < length; i += programCount)
        first += a[i];
    out[0] = extract(s, 0) - first;
}
