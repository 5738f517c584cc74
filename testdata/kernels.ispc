// The kernels that the tests of modules bind.

struct Sample { int8 tag; double value; };
struct Range { float low, high; };
enum Order { First, Second };

uniform int calls;

export void nothing() {}
export uniform int count() { return ++calls; }

export uniform float dot(const uniform float x[], const uniform float y[], uniform int n) {
    float sum = 0;
    foreach (i = 0 ... n) sum += x[i] * y[i];
    return reduce_add(sum);
}

export uniform Range span(const uniform Sample samples[], uniform int n) {
    uniform Range r = {samples[0].value, samples[n - 1].value + samples[n - 1].tag};
    return r;
}

export uniform int64 pick(uniform Order order, uniform bool negate, uniform int8 a, uniform uint16 b, uniform int &picks) {
    picks++;
    uniform int64 picked = order == First ? (uniform int64)a : (uniform int64)b;
    return negate ? -picked : picked;
}

task void fill_row(uniform int row[], uniform int base) { row[taskIndex] = base + taskIndex; }

task void fill_rows(uniform int cells[], uniform int width) {
    uniform int *uniform scratch = uniform new uniform int[width];
    launch[width] fill_row(scratch, taskIndex * width);
    sync;
    foreach (i = 0 ... width) cells[taskIndex * width + i] = scratch[i];
    delete scratch;
}

// Sets cell i to i, by way of nested tasks, the heap and a print.
export void number(uniform int cells[], uniform int rows, uniform int width) {
    assert(rows > 0);
    print("% rows\n", rows);
    launch[rows] fill_rows(cells, width);
}

// Leaves its memory for Close to free.
export void hoard(uniform int n) {
    uniform int8 *uniform kept = uniform new uniform int8[n];
    foreach (i = 0 ... n) kept[i] = 1;
    print("%", kept);
}

task void churn(uniform uint32 out[], uniform int steps) {
    uniform uint32 x = taskIndex + 1;
    for (uniform int i = 0; i < steps; i++) x = (x ^ (x >> 7)) * 2654435761u;
    out[taskIndex] = x;
}

export void work(uniform uint32 out[], uniform int tasks, uniform int steps) { launch[tasks] churn(out, steps); }
