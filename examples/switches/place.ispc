// A scatter.
// Arguments: rand:1003 rand:1003 zeros:100 1003
export void place(const uniform float x[], const uniform int k[], uniform float out[], uniform int n) {
    foreach (i = 0 ... n)
        out[k[i]] = x[i];
}
