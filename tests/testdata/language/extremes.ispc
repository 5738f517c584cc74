// Loops at the ends of their ranges, long sums of narrow values, and values that are not numbers.

// want 203 20503
ONCE(range_ends_at_the_greatest_int) {
    int count = 0, sum = 0;
    foreach (i = INT32_MAX - id[203] ... INT32_MAX) {
        count++;
        sum += INT32_MAX - 1 - i;
    }
    out[0] = reduce_add(count);
    out[1] = reduce_add(sum);
}

// want 203 20503
ONCE(range_starts_at_the_least_int) {
    int count = 0, sum = 0;
    foreach (i = INT32_MIN ... INT32_MIN + id[203]) {
        count++;
        sum += i - INT32_MIN;
    }
    out[0] = reduce_add(count);
    out[1] = reduce_add(sum);
}

// want 0 0
ONCE(backward_range_is_empty) {
    out[0] = out[1] = 0;
    foreach (i = id[200] ... id[1])
        out[0] = 1;
    foreach (i = INT32_MAX - id[1] ... INT32_MIN + id[1])
        out[1] = 1;
}

// want 7 7
ONCE(unrolled_loops_near_the_greatest_counter) {
    uniform int turns = 0, unsigned_turns = 0;
#pragma unroll 4
    for (uniform int k = INT32_MAX - id[7]; k < INT32_MAX; k++)
        turns++;
#pragma unroll 4
    for (uniform uint32 k = 0xfffffffcu; k != id[3]; k++)
        unsigned_turns++;
    out[0] = turns;
    out[1] = unsigned_turns;
}

// want 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21
ONCE(unsigned_index_wraps_into_range) {
    uniform uint32 minus_three = -id[3];
    foreach (i = 5 ... n + 5)
        out[i - 5] = id[(uint32)i + minus_three];
}

static noinline uniform uint8 *uniform filled(uniform int count, uniform uint8 value) {
    uniform uint8 *uniform bytes = uniform new uniform uint8[count];
    foreach (i = 0 ... count)
        bytes[i] = value;
    return bytes;
}

// want 5000003 1275000765 325125195075 189
ONCE(totals_outgrow_narrow_lanes) {
    uniform int count = 5000000 + id[3];
    uniform uint8 *uniform bytes = filled(count, id[255]);
    int matches = 0, sum = 0;
    int64 squares = 0;
    uint8 wrapped = 0;
    foreach (i = 0 ... count) {
        if (bytes[i] == 255)
            matches++;
    }
    foreach (i = 0 ... count)
        sum += bytes[i];
    foreach (i = 0 ... count)
        squares += (int)bytes[i] * bytes[i];
    foreach (i = 0 ... count)
        wrapped += bytes[i];
    out[0] = reduce_add(matches);
    out[1] = reduce_add(sum);
    out[2] = reduce_add(squares);
    out[3] = (uniform uint8)reduce_add((int)wrapped);
    delete[] bytes;
}

// want 2147483648 2147418112
EACH(products_of_the_least_shorts) {
    int16 a = -32768, b = x - 32768;
    return (int64)((int)a * b) + (int)a * b;
}

// want -2147483647 -1073741823 -715827882 -536870911
EACH(large_quotients_are_exact) { return (INT32_MIN + 1) / (x + 1); }

// want 1 0 0 0
EACH(large_unsigned_divisors) { return (0xfffffffcu - 2 * x) / (0xfffffffcu + x); }

// want 9007199254740992 4503599627370496 3002399751580331
EACH(quotients_beyond_a_double) { return ((1ll << 53) + 1) / (x + 1); }

static float special(int x) {
    uniform uint32 bits[4] = {0x7fc00000, 0x7f800000, 0xff800000, 0x80000000};
    return floatbits(bits[x]);
}

// want 2 2 1 1
EACH(else_takes_what_is_not_a_number) {
    float v = special(x);
    if (v < 1)
        return 1;
    return 2;
}

// want 0 0 3 3
EACH(negated_test_is_not_the_opposite_test) {
    float v = special(x);
    int turns = 0;
    while (v <= 0 && turns < 3)
        turns++;
    return turns;
}

// want NaN +Inf 0 0
EACH(choice_keeps_what_is_not_a_number) {
    float v = special(x);
    return v < 0 ? 0 : v;
}

// want NaN NaN NaN 0
EACH(times_zero_is_not_always_zero) { return special(x) * 0; }

// want 0 0 1 0
EACH(adding_zero_clears_the_sign_of_zero) { return x > 1 && intbits(special(x) + 0) >> 31 ? 1 : 0; }
