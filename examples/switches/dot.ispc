// A sum, in which each addition waits for the one before.
// Arguments: rand:2003 rand:2003 zeros:1 2003
export void dot(const uniform float x[], const uniform float y[], uniform float out[], uniform int n) {
    float sum = 0;
    foreach (i = 0 ... n)
        sum += x[i] * y[i];
    out[0] = reduce_add(sum);
}
