// A gather whose offsets, k times 404 bytes, may not fit in 32 bits.
// Arguments: rand:100 rand:1003 zeros:1003 1003
export void any_row(const uniform float rows[][101], const uniform int k[], uniform float out[], uniform int n) {
    foreach (i = 0 ... n)
        out[i] = k[i] > 9 ? rows[k[i]][0] : 0;
}
