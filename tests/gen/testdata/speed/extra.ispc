// Adds two vectors: a short kernel, for the cost of a call.
//goispc:len n = len(x) = len(y)
export void add(const uniform float x[], uniform float y[], uniform int n) {
    foreach (i = 0 ... n) y[i] += x[i];
}

// Takes time in proportion to the steps.
export uniform float grind(uniform int64 steps) {
    float x = programIndex;
    for (uniform int64 i = 0; i < steps; i++) x = sqrt(x + 2);
    return reduce_add(x);
}
