// The greatest common divisor of each pair, by Euclid's algorithm.
static uint32 euclid(uint32 a, uint32 b) {
    while (b != 0) {
        uint32 rest = a % max(b, 1u); // ispc divides in the lanes that are off too.
        a = b;
        b = rest;
    }
    return a;
}

export void common_divisor(const uniform uint32 a[], const uniform uint32 b[], uniform uint32 out[], uniform int n) {
    foreach (i = 0 ... n) {
        out[i] = euclid(a[i], b[i]);
    }
}
