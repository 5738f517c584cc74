// An index that is declared varying, but is the same in all lanes.
// Arguments: rand:1003 rand:16 zeros:1003 16 1003
export void weigh(const uniform float x[], const uniform float w[], uniform float out[], uniform int terms, uniform int n) {
    foreach (i = 0 ... n) {
        float sum = 0;
        for (int k = 0; k < terms; k++)
            sum = sum * x[i] + w[k];
        out[i] = sum;
    }
}
