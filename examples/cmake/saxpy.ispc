// saxpy adds a times x to y.
export void saxpy(uniform float a, const uniform float x[], uniform float y[], uniform int n) {
    foreach (i = 0 ... n) {
        y[i] += a * x[i];
    }
}

// gang_width tells which instruction set the dispatcher chose.
export uniform int gang_width() {
    return programCount;
}
