// A short loop over consecutive elements.
// Arguments: 2 rand:1003 rand:1003 1003
export void saxpy(uniform float a, const uniform float x[], uniform float y[], uniform int n) {
    foreach (i = 0 ... n)
        y[i] += a * x[i];
}
