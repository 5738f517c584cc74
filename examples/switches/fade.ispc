// A product that passes through the denormal numbers.
// Arguments: rand:1003 1e-20 1003
export void fade(uniform float x[], uniform float gain, uniform int n) {
    foreach (i = 0 ... n)
        x[i] = sqrt(x[i] * gain * gain) + x[i];
}
