// Cross-lane operations reach over the rows of 16 in which the hardware moves data.

// want 0 0 0 0
ONCE(reductions) {
    int k = id[programIndex];
    uniform int last = programCount - 1;
    out[0] = reduce_add(k) - last * programCount / 2;
    out[1] = reduce_max((double)k) - last;
    out[2] = reduce_min((int64)-k << 32) + ((uniform int64)last << 32);
    out[3] = reduce_add((float)k * 0.5f) - last * programCount * 0.25f;
}

// want 1 1 1
ONCE(scans) {
    int k = id[programIndex];
    out[0] = all(exclusive_scan_add(k) == k * (k - 1) / 2);
    out[1] = all(exclusive_scan_or((int64)1 << k) == ((int64)1 << k) - 1);
    out[2] = all(exclusive_scan_and(~((int64)1 << k)) == (int64)-1 << k);
}

// want 1 1 1 1
ONCE(permutations) {
    int k = id[programIndex];
    uniform int last = programCount - 1;
    out[0] = all(shuffle((double)k, last - k) == last - k);
    out[1] = all(rotate((int8)k, id[17]) == ((k + 17) & last));
    out[2] = all(shuffle(k, k + programCount, 2 * k) == 2 * k);
    out[3] = extract(insert(k, id[20], -5), id[20]) == -5;
}

// want 0 2 17 32 0
ONCE(packed_store) {
    uniform int kept[programCount], count = 0;
    int k = id[programIndex];
    if (k % 15 == 2 || k == 0)
        count = packed_store_active(kept, k);
    out[0] = kept[0];
    out[1] = kept[1];
    out[2] = kept[2];
    out[3] = programCount > 32 ? kept[3] : 32;
    out[4] = count - (2 + (programCount - 3) / 15);
}

// want 0 1 7 2 5 8 16 3
EACH(divergent_loop) {
    int steps = 0;
    for (int n = x + 1; n != 1; steps++)
        n = n & 1 ? 3 * n + 1 : n / 2;
    return steps;
}

static task void square(uniform double out[]) { out[taskIndex] = 100 * taskIndex2 + 10 * taskIndex1 + taskIndex0; }

// want 0 1 10 11 20 21 100 101 110 111 120 121
ONCE(tasks_on_a_grid) { launch[2, 3, 2] square(out); }

static task void outer(uniform double out[]) { launch[2] square(out + 2 * taskIndex); }

// want 0 1 0 1 0 1
ONCE(tasks_that_launch) { launch[3] outer(out); }

// want 5
ONCE(constant_mask_has_its_high_half) {
    uniform int a[programCount];
    a[programIndex] = 1;
    if (programIndex >= 5)
        a[id[programIndex]] = 0;
    out[0] = reduce_add(a[programIndex]);
}

static task void same_thread(uniform double *uniform out, uniform int index, uniform int count) {
    *out = threadIndex == index && threadCount == count;
}
static task void nest(uniform double out[]) { launch same_thread(out + taskIndex, threadIndex, threadCount); }

// want 1 1 1 1
ONCE(a_thread_is_a_wave) { launch[4] nest(out); }
