// Masked stores to a local array that is too large for registers.
// Arguments: rand:8192 zeros:1 8192 24
export void peaks(const uniform int x[], uniform int out[], uniform int n, uniform int bins) {
    int peak[32];
    for (uniform int b = 0; b < bins; b++)
        peak[b] = 0;
    for (uniform int at = 0, b = 0; at + programCount <= n; at += programCount) {
        int value = x[at + programIndex];
        if (value & 1)
            peak[b] = value + peak[b] / 2;
        b = b + 1 == bins ? 0 : b + 1;
    }
    for (uniform int b = 0; b < bins; b++)
        out[0] += reduce_add(peak[b]);
}
