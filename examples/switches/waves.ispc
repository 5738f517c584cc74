// Transcendental functions.
// Arguments: rand:1003 zeros:1003 1003
export void waves(const uniform float x[], uniform float out[], uniform int n) {
    foreach (i = 0 ... n)
        out[i] = sin(x[i]) * exp(x[i]);
}
