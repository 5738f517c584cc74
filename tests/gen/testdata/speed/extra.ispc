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

// These do next to nothing, each in one of the three kinds of call.
export uniform int short_call(uniform int x) { return x + 1; }

export uniform int long_call(uniform int x) {
    while (x > 1) x = x % 2 == 0 ? x / 2 : 3 * x + 1;
    return x;
}

export uniform int coroutine_call(uniform int x) {
    if (x < 0) print("negative\n");
    return x;
}
