// Copies, packed and streaming accesses, transposition, atomics and generators.

// want 0 0 1 2 -1
ONCE(blocks) {
    uniform int32 a[5];
    memset(a, -1, sizeof(a));
    memcpy(a, id, 3 * sizeof(uniform int32));
    memmove64(a + 1, a, 3 * sizeof(uniform int32));
    for (uniform int i = 0; i < 5; i++)
        out[i] = a[i];
}

// want 0 0 1 0 2 2
ONCE(blocks_for_each_lane) {
    uniform int8 a[6] = {0};
    if (programIndex < id[3])
        memset(a + 2 * programIndex, (int8)programIndex, programIndex);
    for (uniform int i = 0; i < 6; i++)
        out[i] = a[i];
}

// want 2 1 3 -1
ONCE(packed_store) {
    uniform double a[3] = {-1, -1, -1};
    if (programIndex == id[1] || programIndex == id[3])
        out[0] = packed_store_active(a, (double)programIndex);
    for (uniform int i = 0; i < 3; i++)
        out[i + 1] = a[i];
}

// want 1 2 -1
ONCE(packed_store_of_chosen_lanes) {
    uniform int32 a[2] = {-1, -1};
    out[0] = packed_store_active(programIndex == id[2], a, programIndex);
    out[1] = a[0];
    out[2] = a[1];
}

// want -1 7 -1 8 2
ONCE(packed_load) {
    uniform int16 a[2] = {7, 8};
    int16 x = -1;
    if (programIndex == id[1] || programIndex == id[3])
        out[4] = packed_load_active(a, &x);
    for (uniform int i = 0; i < 4; i++)
        out[i] = extract(x, i);
}

// want 1 5
ONCE(streaming) {
    uniform float a[programCount + 1];
    prefetch_l1(a);
    prefetchw_l2(a + programIndex);
    streaming_store(a + 1, (float)(programIndex + id[1]));
    streaming_store(a, 5.0f);
    out[0] = all(streaming_load(a + 1) == programIndex + 1);
    out[1] = streaming_load_uniform(a);
}

// want 1 1
ONCE(transposition) {
    uniform int64 a[3 * programCount], b[3 * programCount];
    foreach (i = 0 ... 3 * programCount)
        a[i] = i + id[0];
    int64 x, y, z;
    aos_to_soa3(a, &x, &y, &z);
    out[0] = all(x == 3 * programIndex && y == x + 1 && z == x + 2);
    soa_to_aos3(z, y, x, b);
    out[1] = all(b[3 * programIndex] == z && b[3 * programIndex + 1] == y && b[3 * programIndex + 2] == x);
}

// Lanes 1 to 3 apply 3, 9 and 5 to a shared 6. The results are what each finds, and what is left.
#define IN_TURN(T, operation, V) \
    uniform T shared = 6, operands[4] = {0, 3, 9, 5}; \
    T found = 0; \
    if (programIndex >= id[1] && programIndex <= id[3]) \
        found = operation((uniform T *V)&shared, operands[programIndex]); \
    for (uniform int i = 0; i < 3; i++) \
        out[i] = extract(found, i + 1); \
    out[3] = shared;

// want 6 9 18 23
ONCE(atomic_add) { IN_TURN(int32, atomic_add_global, uniform) }

// want 6 9 18 23
ONCE(atomic_add_by_lane) { IN_TURN(float, atomic_add_local, varying) }

// want 6 3 -6 -11
ONCE(atomic_subtract) { IN_TURN(double, atomic_subtract_global, uniform) }

// want 6 3 3 3
ONCE(atomic_min) { IN_TURN(uint64, atomic_min_global, uniform) }

// want 6 6 9 9
ONCE(atomic_max) { IN_TURN(float, atomic_max_global, varying) }

// want 6 2 0 0
ONCE(atomic_and) { IN_TURN(uint32, atomic_and_local, uniform) }

// want 6 7 15 15
ONCE(atomic_or) { IN_TURN(int64, atomic_or_global, uniform) }

// want 6 5 12 9
ONCE(atomic_xor) { IN_TURN(int32, atomic_xor_global, uniform) }

// want 6 3 9 5
ONCE(atomic_swap) { IN_TURN(double, atomic_swap_global, uniform) }

#define IF_SIX_OR_THREE(p, x) atomic_compare_exchange_global(p, programIndex == 1 ? 6 : 3, x)
// want 6 3 9 9
ONCE(atomic_compare_exchange) { IN_TURN(int32, IF_SIX_OR_THREE, uniform) }

// want 1 1
ONCE(atomic_pointers) {
    uniform int a, b;
    void *uniform shared = &a;
    out[0] = atomic_swap_global(&shared, (void *uniform)&b) == &a;
    memory_barrier();
    out[1] = shared == &b;
}

// The sequence is ispc's, so programs give the same pictures.
// want 1485717016 4363384
ONCE(generator) {
    uniform RNGState one;
    RNGState each;
    seed_rng(&one, id[3] * 1234567);
    seed_rng(&each, programIndex * 1234567);
    out[0] = random(&one);
    random(&each);
    out[1] = extract(frandom(&each), 3) * 0x1p23f;
}

// want 1 1
ONCE(machine) {
    uniform int64 before = clock();
    assume(n > 0);
    out[0] = num_cores() >= 1;
    out[1] = clock() >= before;
}
