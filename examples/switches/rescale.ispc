// A gather and a square root that are the same in every iteration of the inner loop.
// Arguments: rand:100 rand:203 rand:32 zeros:203 32 203
export void rescale(const uniform float gain[], const uniform int k[], const uniform float x[], uniform float out[],
                    uniform int terms, uniform int n) {
    foreach (i = 0 ... n) {
        float most = 0;
        for (uniform int j = 0; j < terms; j++)
            most = max(most, x[j] - sqrt(gain[k[i]]));
        out[i] = most;
    }
}
