// Each line that a test expects a panic to name ends in a comment with the test's name.

export void shifted(uniform int a[], uniform int from, uniform int to, uniform int by) {
    foreach (i = from ... to) a[i + by] = 1; // shifted
}

export void edges(const uniform int a[], uniform int out[], uniform int n) {
    foreach (i = 0 ... n) {
        int sum = a[i];
        if (i > 0) sum += a[i - 1];
        if (i + 1 < n) sum += a[i + 1];
        out[i] = sum;
    }
}

export uniform int strided(const uniform int a[], uniform int rows, uniform int stride) {
    int sum = 0;
    for (uniform int r = 0; r < rows; r++)
        foreach (c = 0 ... 2) sum += a[r * stride + c]; // strided
    return reduce_add(sum);
}

export void pick(const uniform int table[], uniform int at[], uniform int n) {
    foreach (i = 0 ... n) at[i] = table[at[i]]; // pick
}

export void either(uniform int even[], uniform int odd[], uniform int n) {
    foreach (i = 0 ... n) {
        uniform int *p = even;
        if (i & 1) p = odd;
        p[i / 2] = i; // either
    }
}

export void swapping(uniform int a[], uniform int b[], uniform int n) {
    uniform int *uniform p = a, *uniform q = b;
    for (uniform int i = 0; i < n; i++) {
        *p++ = i; // swapping
        uniform int *uniform t = p;
        p = q;
        q = t;
    }
}

static noinline uniform int *uniform longer(uniform int *uniform a, uniform int *uniform b, uniform bool first) { return first ? a : b; }
static noinline void put(uniform int *p, int x) { *p = x; } // passed

export void passed(uniform int a[], uniform int b[], uniform bool first, uniform int n) {
    foreach (i = 0 ... n) put(longer(a, b, first) + i, i);
}

static uniform int descend(const uniform int a[], uniform int n) { return n == 0 ? 0 : a[0] + descend(a + 1, n - 1); } // recursive
export uniform int recursive(const uniform int a[], uniform int n) { return descend(a, n); }

static task void mark(uniform int8 pad, uniform int a[]) { a[taskIndex] = 1; } // launched
export void launched(uniform int a[], uniform int n) { launch[n] mark(0, a); }

static void first(uniform int a[]) { a[0] = 1; }
static void third(uniform int a[]) { a[2] = 3; } // indirect
typedef void (*Writer)(uniform int[]);
static uniform Writer writers[] = { first, third, NULL };
export void indirect(uniform int a[], uniform int which) { writers[which](a); } // null

export uniform int local(uniform int i) {
    uniform int a[4] = { 1, 2, 3, 4 };
    a[i & 1] = 5;
    return a[i]; // local
}

export uniform int heap(uniform int n, uniform int i) {
    uniform int *uniform p = uniform new uniform int[n];
    p[i] = 7; // heap
    uniform int x = p[i];
    delete p;
    return x;
}

export void copied(uniform int8 to[], const uniform int8 from[], uniform int n) { memcpy(to, from, n); } // copied

export uniform int packed(uniform int out[], uniform int n) {
    uniform int kept = 0;
    foreach (i = 0 ... n) if (i % 3 == 0) kept += packed_store_active(out + kept, i); // packed
    return kept;
}

export void counted(uniform int bins[], const uniform int at[], uniform int n) {
    foreach (i = 0 ... n) atomic_add_global(&bins[at[i]], 1); // counted
}

export uniform int divided(uniform int x, uniform int y) { return x / y; } // divided

export uniform int assumed(const uniform int a[], uniform int i) {
    assume(i == 0 || i == 1);
    return a[i]; // assumed
}

export void asserted(uniform int x) { assert(x % 2 == 0); } // asserted

//goispc:unchecked
export void beyond(uniform int a[]) { put(a + 1, 9); }

export uniform int unset(const uniform int a[], uniform int i) {
    uniform int places[4], place;
    return a[places[i] + place]; // unset
}

export uniform int through_export(uniform int a[]) { return unset(a, 1); }
