// Applies to each pair the function that its code selects.
typedef int (*Operation)(int, int);

static int sum(int x, int y) { return x + y; }
static int difference(int x, int y) { return x - y; }
static int product(int x, int y) { return x * y; }
static int greater(int x, int y) { return max(x, y); }

export void function_pointers(const uniform int code[], const uniform int a[], const uniform int b[],
                              uniform int out[], uniform int n) {
    uniform Operation operations[4] = {sum, difference, product, greater};
    foreach (i = 0 ... n) {
        Operation f = operations[code[i]];
        out[i] = f(a[i], b[i]);
    }
}
