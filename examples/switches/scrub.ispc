// A test for NaN.
// Arguments: rand:1003 rand:1003 zeros:1003 1003
export void scrub(const uniform float x[], const uniform float spare[], uniform float out[], uniform int n) {
    foreach (i = 0 ... n)
        out[i] = select(x[i] == x[i], x[i], spare[i]);
}
