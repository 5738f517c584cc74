// Indices that are evenly spaced except at their ends, and lanes that walk along rows.

// want 0 0 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 17 17
ONCE(clamped_at_both_ends) {
    foreach (i = 0 ... n)
        out[i] = id[clamp(i - 2, 0, n - 5)];
}

// want 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 0 1 2 3 4
ONCE(rotated) {
    foreach (i = 0 ... n)
        out[i] = id[(i + 5) % n];
}

// A clamp whose interval is shorter than a gang.
// want 1 1 2 2 2 2 2 2 2 2
ONCE(clamped_to_two_elements) {
    foreach (i = 0 ... n)
        out[i] = id[clamp(i, id[1], id[2])];
}

// The index wraps in the lane that is off.
// want 0 0 1 2 3 4 5 6 7 8 9 10
ONCE(unsigned_index_below_zero) {
    for (uniform unsigned int first = 0; first < n; first += programCount) {
        unsigned int i = first + programIndex;
        if (i < n)
            out[i] = i > 0 ? id[i - 1] : 0;
    }
}

// The counter is past the greatest int, and the index wraps back to zero.
// want 0 1 2 3 4 5 6 7 8 9 10 11
ONCE(unsigned_counter_that_is_large) {
    uniform unsigned int base = 0xfffff000u + id[0];
    for (uniform unsigned int k = base; k < base + n; k += programCount) {
        unsigned int i = k - base + programIndex;
        if (i < n)
            out[i] = id[i];
    }
}

// Lane x sums seven elements from a place of its own.
// want 21 35 49 63 28 42 56 21 35 49 63 28 42 56
ONCE(walks_along_rows) {
    foreach (i = 0 ... n) {
        int start = id[2 * i % 7], sum = 0;
        for (uniform int k = 0; k < id[7]; k++)
            sum += id[start + k];
        out[i] = sum;
    }
}

// want 123 0 2345 0 4567 0 6789 0 123 0
ONCE(four_fields_of_some_lanes) {
    foreach (i = 0 ... n) {
        int k = id[i] % 2 == 0 ? i % 8 : 1 << 28;
        out[i] = 0;
        if (k < 8)
            out[i] = 1000 * id[k] + 100 * id[k + 1] + 10 * id[k + 2] + id[k + 3];
    }
}

static noinline int sum_of_channels(int x, uniform int channels) {
    int values[4], sum = 0;
    for (uniform int c = 0; c < channels; c++)
        values[c] = x << c;
    for (uniform int c = 1; c < channels; c++)
        sum += values[c];
    return sum;
}

// The array bounds the loops, whose counts are not known.
// want 0 2 6 14
ONCE(loops_over_part_of_an_array) {
    for (uniform int k = 0; k < n; k++)
        out[k] = reduce_max(sum_of_channels(id[1], id[k] + 1));
}

// want 5 4 7 6 1 0 3 2 13 12 15 14 9 8 11 10
ONCE(partner_by_exclusive_or) {
    foreach (i = 0 ... n)
        out[i] = id[i ^ 5];
}

// want 0 0 0 1 1 1 1 1 1 1
ONCE(all_tests_in_turn) {
    foreach (i = 0 ... n) {
        bool passes = true;
        for (uniform int k = 0; k < id[3]; k++)
            passes = passes && id[i] > id[k];
        out[i] = passes ? 1 : 0;
    }
}
