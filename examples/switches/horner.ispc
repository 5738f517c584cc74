// A polynomial: nothing but multiplications and additions.
// Arguments: rand:1003 zeros:1003 1003
export void horner(const uniform float x[], uniform float y[], uniform int n) {
    foreach (i = 0 ... n) {
        float p = 1, t = x[i];
        for (uniform int k = 1; k <= 12; k++)
            p = p * t + k;
        y[i] = p;
    }
}
