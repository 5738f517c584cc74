// Overloads, recursion, function pointers, globals and linkage.

static int which(uniform int v) { return 1; }
static int which(int v) { return 2; }
static int which(float v) { return 3; }
static int which(int a, int b) { return 4; }

// want 1234
EACH(overloads) { return 1000 * which(7) + 100 * which(x) + 10 * which(x * 1.0f) + which(x, 1); }

static int scaled(int v, uniform int by = 3) { return v * by; }

// want 0 53 106
EACH(default_argument) { return scaled(x) + scaled(x, 50); }

static int fibonacci(int k) {
    if (k < 2)
        return k;
    return fibonacci(k - 1) + fibonacci(k - 2);
}

// want 0 1 1 2 3 5 8 13 21
EACH(recursion_to_different_depths) { return fibonacci(x); }

static bool is_odd(int k);
static bool is_even(int k) {
    if (k == 0)
        return true;
    return is_odd(k - 1);
}
static bool is_odd(int k) {
    if (k == 0)
        return false;
    return is_even(k - 1);
}

// want 1 0 1 0 1
EACH(mutual_recursion) { return is_even(x) ? 1 : 0; }

typedef int (*Step)(int);
static int negate(int v) { return -v; }
static int square(int v) { return v * v; }

// want 0 1 -2 9 100
EACH(varying_function_pointer) {
    Step f = NULL;
    if (x < 4)
        f = x % 2 ? square : negate;
    if (f == NULL)
        return 100;
    return f(x);
}

static noinline int twice(uniform Step f, int v) { return f(f(v)); }

// want 0 1 16 81
EACH(uniform_function_pointer) { return twice(square, x); }

static uniform int next_ticket() {
    static uniform int last = 40;
    return ++last;
}

// want 41 42
ONCE(static_local) {
    out[0] = next_ticket();
    out[1] = next_ticket();
}

extern uniform int defined_later;
uniform float weights[3] = {0.5, 1.5, 2 + 0.5};
static varying int scratch;

static noinline void note(int v) { scratch = v; }

// want 6.5 8.5 8.5
EACH(globals) {
    scratch = 0;
    if (x == 1)
        note(1);
    return weights[x] + scratch + defined_later;
}

uniform int defined_later = 6;

extern "C" uniform int with_c_linkage(uniform int v) { return v + 1; }
export uniform int exported(uniform int v) { return 2 * v; }
__attribute__((unmangled)) uniform int plainly_named(uniform int v) { return v - 3; }

static int first_of(__attribute__((noescape)) const uniform int *uniform p) { return *p; }

// want 6 10 2 5
ONCE(linkage_and_attributes) {
    out[0] = with_c_linkage(id[5]);
    out[1] = exported(id[5]);
    out[2] = plainly_named(id[5]);
    out[3] = extract(first_of(&id[5]), 0);
}

// want 0
ONCE(aligned_variable) {
    __attribute__((aligned(128))) uniform int8 bytes[3];
    out[0] = (uniform uintptr_t)bytes % 128;
}

// One struct is passed as its scalars through a pointer, and the other by address.
struct Large {
    int8 cells[130];
};
struct Huge {
    int8 cells[1100];
};

static int addTen(Large a, Huge b) { return (a.cells[129] += 10) + (b.cells[1099] += 10); }
static int addTwenty(Large a, Huge b) { return (a.cells[129] += 20) + (b.cells[1099] += 20); }

// want 20 42 24 46
EACH(each_callee_has_its_own_copy) {
    Large a = {{0}};
    Huge b = {{0}};
    a.cells[129] = b.cells[1099] = x;
    int (*add)(Large, Huge) = x & 1 ? addTwenty : addTen;
    return add(a, b);
}
