// A gather from an object of known size, whose offsets therefore fit in 32 bits.
// Arguments: rand:1003 zeros:1003 1003
uniform float grid[100][101];

export void column(const uniform int k[], uniform float out[], uniform int n) {
    foreach (i = 0 ... n)
        out[i] = k[i] > 9 ? grid[k[i]][0] : 0;
}
