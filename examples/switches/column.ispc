// A gather whose offsets are known to fit in 32 bits.
// Arguments: rand:64 rand:1003 zeros:1003 1003
export void column(const uniform float rows[][101], const uniform int k[], uniform float out[], uniform int n) {
    foreach (i = 0 ... n)
        out[i] = rows[k[i] & 63][0];
}
