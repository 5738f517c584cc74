// Arithmetic on bytes.
// Arguments: rand:4003 rand:4003 zeros:4003 4003
export void mix(const uniform uint8 a[], const uniform uint8 b[], uniform uint8 out[], uniform int n) {
    foreach (i = 0 ... n)
        out[i] = (3 * (int)a[i] + (int)b[i]) >> 2;
}
