// The lanes of a gang share their local variables, and see one another's stores at once.

// want 3 0 1 2
EACH(local_array_is_shared) {
    uniform int table[programCount];
    unmasked { table[programIndex] = programIndex & 3; }
    return table[(programIndex + 3) & (programCount - 1)];
}

// want 1 101
ONCE(load_after_a_neighbours_store) {
    uniform int a[programCount + 1];
    foreach (i = 0 ... programCount + 1)
        a[i] = id[i];
    int before = a[programIndex + 1];
    a[programIndex] = 100 + id[programIndex];
    int after = a[programIndex + 1];
    out[0] = extract(before, 0);
    out[1] = extract(after, 0);
}

// want 1 2 3
ONCE(shift_down_in_place) {
    uniform int a[programCount + 1];
    foreach (i = 0 ... programCount + 1)
        a[i] = id[i];
    int next = a[programIndex + 1];
    a[programIndex] = -1;
    foreach (i = 0 ... 3)
        out[i] = next;
}

// want 0
ONCE(highest_lane_stands) {
    uniform int cell[2];
    cell[id[programIndex] >> 8] = programIndex;
    out[0] = cell[0] - (programCount - 1);
}

static noinline void fill(varying int *uniform p, int x) { *p = x * 7; }

// want 0 7 14 21 28
EACH(address_of_a_varying) {
    int y = -1;
    fill(&y, x);
    return y;
}

// want 0 11 24 39
EACH(varying_array) {
    int a[6];
    for (uniform int k = 0; k < 6; k++)
        a[k] = x * (10 + k);
    return a[x];
}

static noinline int depth(int n) {
    uniform int mine[programCount];
    mine[programIndex] = n;
    int below = 0;
    if (n > 0)
        below = depth(n - 1);
    return below + mine[programIndex];
}

// want 0 1 3 6 10 15
EACH(recursion_has_a_frame_for_each_call) { return depth(x); }

static noinline void scribble() {
    uniform int junk[programCount];
    junk[programIndex] = -1;
    assert(junk[programCount - 1 - programIndex] < 0);
}

// want 5 6
ONCE(alloca_survives_calls) {
    uniform int *uniform a = (uniform int *uniform)alloca(id[4] + 1);
    uniform int *uniform b = (uniform int *uniform)alloca(id[4]);
    *a = 5;
    *b = 6;
    scribble();
    out[0] = *a;
    out[1] = *b;
}

static noinline uniform int forever(uniform int *uniform outer) {
    uniform int mine[4096];
    mine[programIndex] = *outer + 1;
    return mine[0] < 0 ? 0 : forever(mine) + mine[1];
}

// fails "stack overflowed"
ONCE(runaway_recursion_traps) {
    uniform int first = id[0];
    forever(&first);
}

uniform int sink;
static noinline uniform int collatz(uniform int n) { return n == 1 ? 0 : n / (1 + collatz(n & 1 ? 3 * n + 1 : n / 2)); }

// fails "stack overflowed"
ONCE(recursion_without_variables_traps) { sink = collatz(id[0]); }

// fails "assertion failed"
ONCE(second_assertion_traps) {
    assert(id[programIndex] >= 0);
    assert(id[programIndex] != 5);
}

static int twice(int x) { return 2 * x; }
static int negated(int x) { return -x; }
typedef int (*Function)(int);
static uniform Function functions[2] = {twice, negated};

// want 0 -1 4 -3
EACH(function_pointers) { return functions[x & 1](x); }

static uniform int64 counter;

// want 1 0
ONCE(atomics) {
    atomic_add_global(&counter, (uniform int64)id[1]);
    out[0] = counter;
    atomic_add_global(&counter, (int64)id[programIndex]);
    out[1] = counter - 1 - programCount * (programCount - 1) / 2;
}
