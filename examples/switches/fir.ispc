// A filter that adds up in its output, which might be its input too.
// Arguments: rand:1035 rand:32 zeros:1003 32 1003
export void fir(const uniform float x[], const uniform float w[], uniform float y[], uniform int taps, uniform int n) {
    foreach (i = 0 ... n)
        for (uniform int k = 0; k < taps; k++)
            y[i] += w[k] * x[i + k];
}
