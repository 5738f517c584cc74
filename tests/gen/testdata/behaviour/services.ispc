static uniform int calls = 40;
static uniform double scales[3] = { 0.5, 2, 4 };
static const uniform int16 primes[] = { 2, 3, 5, 7, 11, 13, 257 };
static uniform double *uniform chosen = &scales[1];

export uniform int next_call() { return ++calls; }

//goispc:unchecked
export uniform double scale_prime(uniform int i) { return *chosen * primes[i]; }

export uniform int cores() { return num_cores(); }

export void greet(uniform int x, uniform float y) { print("hello, % and %\n", x, y); }

export void maths(uniform float x[], uniform double y[], uniform int n) {
    foreach (i = 0 ... n) {
        x[i] = sin(x[i]) + exp(-x[i] * 1e-9f) + pow(x[i], 0.25f) + atan2(x[i], 2.0f);
        y[i] = cos(y[i]) + log(y[i]);
    }
}

static task void cell(uniform int out[], uniform int row) { out[row * taskCount + taskIndex] += threadIndex < threadCount ? row : -1; }
static task void row(uniform int out[], uniform int columns) { launch[columns] cell(out, taskIndex); }
export void nested(uniform int out[], uniform int rows, uniform int columns) { launch[rows] row(out, columns); }

// Says that it has started, and runs until it is told to stop.
export void spin(uniform int flags[]) {
    atomic_swap_global(&flags[0], 1);
    while (flags[1] == 0) memory_barrier();
}

// Has a frame of some kilobytes.
export uniform int histogram_mode(const uniform uint8 x[], uniform int n) {
    uniform int bins[256] = { 0 }, best = 0;
    for (uniform int i = 0; i < n; i++) bins[x[i]]++;
    for (uniform int i = 0; i < 256; i++) if (bins[i] > bins[best]) best = i;
    return best;
}
