// Pointers that take unusual ways. As in checks.ispc, a comment names the test that fails at its line.

struct Row { int8 tag; int cells[3]; };
struct Large { int cells[40]; };

export uniform int member(const uniform Row rows[], uniform int r, uniform int c) { return rows[r].cells[c]; } // member

export void assigned(uniform Large all[], uniform int to, uniform int from) { all[to] = all[from]; } // assigned

static noinline uniform Large filled(uniform int x) {
    uniform Large made;
    foreach (i = 0 ... 40) made.cells[i] = x;
    return made;
}
export void returned(uniform Large all[], uniform int i) { all[i] = filled(7); } // returned

static task void read_copy(uniform Large copy, uniform int i, uniform int out[]) { out[0] = copy.cells[i]; } // task_copy
export void task_copy(uniform int out[], uniform int i) { launch read_copy(filled(0), i, out); }

struct View { uniform int *uniform cells; int first; };
static task void mark_view(uniform View v) { v.cells[v.first + taskIndex] = 1; } // task_view
export void task_view(uniform int a[], uniform int first, uniform int n) {
    uniform View v = { a, first };
    launch[n] mark_view(v);
}

static task void narrow_task(uniform int a[]) { a[1] = 1; } // task_pointer
static task void wide_task(uniform int64 k, uniform int a[]) { a[k] = 1; }
typedef task void (*NarrowTask)(uniform int[]);
typedef task void (*WideTask)(uniform int64, uniform int[]);
static uniform NarrowTask narrow_tasks[] = { narrow_task, NULL };
static uniform WideTask wide_tasks[] = { wide_task, NULL };
export void task_pointer(uniform int a[], uniform int which) {
    launch wide_tasks[which](0, a);
    launch narrow_tasks[which](a);
}

static noinline void set(uniform int a[], uniform int i) { a[i] = 1; }
typedef void (*Miscast)(uniform int[], uniform int64);
export void miscast(uniform int a[]) { ((uniform Miscast)set)(a, 1000); } // miscast

// A function that is pointed to, and never called.
static void set_third(uniform int a[], uniform float unused) { set(a, 2); }
typedef void (*Setter)(uniform int[], uniform float);
static uniform Setter setters[] = { set_third, NULL };
export uniform bool has_setter(uniform int a[], uniform int i) {
    set(a, 0);
    return setters[i] != NULL;
}

export void wider(uniform int8 bytes[], uniform int i) { ((uniform int64 *uniform)bytes)[i] = 0; } // wider

export void by_number(uniform int a[], uniform int64 bytes) { *(uniform int *uniform)((uniform int64)a + bytes) = 1; } // by_number

export uniform int far(const uniform int a[], uniform int64 i) { return reduce_add(a[i + programIndex / programCount]); } // far

export uniform int by_shift(const uniform int a[], uniform int count) { return reduce_max(a[1 << (count + programIndex / programCount)]); }

export void transposed(uniform float a[], uniform int gangs) {
    for (uniform int g = 0; g < gangs; g++) {
        float x, y, z;
        aos_to_soa3(a + 3 * programCount * g, &x, &y, &z); // transposed
        soa_to_aos3(z, y, x, a + 3 * programCount * g);
    }
}

export uniform int unpacked(uniform int a[], uniform int n) {
    int sum = 0;
    uniform int taken = 0;
    foreach (i = 0 ... n) {
        int x = 0;
        taken += packed_load_active(a + taken, &x); // unpacked
        sum += x;
    }
    return reduce_add(sum);
}

export void cleared(uniform int a[], uniform int from, uniform int64 bytes) { memset64(a + from, 0, bytes); } // cleared

export void exchanged(uniform int a[], uniform int i) { atomic_compare_exchange_global(a + i, 0, 1); } // exchanged

export uniform int own_lane(uniform int i) {
    int a[3] = { 1, 2, 3 };
    a[i + programIndex % 2] = 4; // own_lane
    return reduce_max(a[0]);
}

static const uniform int squares[] = { 0, 1, 4, 9, 16 };
export uniform int square(uniform int i, uniform int times) {
    int sum = 0;
    foreach (k = 0 ... times) sum += squares[i]; // square
    return reduce_add(sum);
}

// A cast lets a kernel write to a constant, which then cannot lie among the machine code.
static const uniform int constants[] = { 1, 2 };
export void overwrite(uniform int i) { set((uniform int *uniform)constants, i); }

// The arguments of a task do not take the place of a deleted block.
export void stale(uniform int a[]) {
    for (uniform int words = 1; words < 64; words++) {
        uniform int64 *uniform p = uniform new uniform int64[words];
        delete p;
        launch narrow_task(a);
        foreach (i = 0 ... words) p[i] = -1;
        sync;
    }
}

export void gang_starts(const uniform int a[], uniform int out[], uniform int n) {
    foreach (i = 0 ... n) out[i] = a[extract(i, 0)]; // gang_starts
}
