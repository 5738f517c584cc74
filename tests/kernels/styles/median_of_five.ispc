// A running median. The input has four samples more than the output.
static inline void order(float v[], uniform int a, uniform int b) {
    float low = min(v[a], v[b]);
    v[b] = max(v[a], v[b]);
    v[a] = low;
}

export void median_of_five(const uniform float samples[], uniform float out[], uniform int n) {
    foreach (i = 0 ... n) {
        float v[5];
        for (uniform int k = 0; k < 5; k++)
            v[k] = samples[i + k];
        for (uniform int last = 4; last >= 2; last--)
            for (uniform int k = 0; k < last; k++)
                order(v, k, k + 1);
        out[i] = v[2];
    }
}
