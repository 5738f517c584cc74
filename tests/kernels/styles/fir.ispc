// A finite impulse response filter, written with pointers. The input has taps - 1 samples more than the output.
static float window(const uniform float *samples, const uniform float *uniform weight, uniform int taps) {
    float sum = 0;
    for (const uniform float *uniform end = weight + taps; weight != end; weight++)
        sum += *weight * *samples++;
    return sum;
}

export void fir(const uniform float *uniform samples, const uniform float *uniform weights, uniform int taps,
                uniform float *uniform out, uniform int n) {
    foreach (i = 0 ... n) {
        *(out + i) = window(samples + i, weights, taps);
    }
}
