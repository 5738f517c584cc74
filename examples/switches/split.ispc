// A function that is not inlined, and gives its results through references to locals.
// Arguments: rand:1003 zeros:1003 1003
static noinline void halves(int x, int &high, int &low) {
    if (x >= 16)
        high = x >> 4;
    low = x & 15;
}

export void split(const uniform int x[], uniform int out[], uniform int n) {
    foreach (i = 0 ... n) {
        int high = 0, low;
        halves(x[i], high, low);
        out[i] = high + low;
    }
}
