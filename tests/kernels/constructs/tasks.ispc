// Takes square roots, a chunk in each task.
#define CHUNK 4096

static task void roots(const uniform float x[], uniform float y[], uniform int n) {
    uniform int first = taskIndex * CHUNK;
    foreach (i = first ... min(first + CHUNK, n)) {
        y[i] = sqrt(x[i]);
    }
}

export void tasks(const uniform float x[], uniform float y[], uniform int n) {
    launch[n / CHUNK + 1] roots(x, y, n);
}
