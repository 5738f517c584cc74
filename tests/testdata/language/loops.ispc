// Unrolling pragmas, code that moves out of loops, and arguments that come back as results.

// want 0 0 1 3 6 6 6 6
EACH(unrolled_fully_while_lanes_leave) {
    int sum = 0;
#pragma unroll
    for (int i = 0; i < 4; i++) {
        if (i >= x)
            break;
        sum += i;
    }
    return sum;
}

// want 0 31 62
EACH(unrolled_fully_with_a_doubling_step) {
    int sum = 0;
#pragma unroll
    for (uniform int bit = 1; bit != 32; bit *= 2)
        sum += bit * x;
    return sum;
}

// want 0 1 3 6 10 15 21 28 36 45
ONCE(unrolled_with_each_remainder) {
    for (uniform int count = 0; count < n; count++) {
        uniform int up = 0, down = 0;
#pragma unroll 4
        for (uniform int i = 1; i <= id[count]; i++)
            up += i;
#pragma unroll 3
        for (uniform int i = id[count]; i > 0; i--)
            down += i;
        out[count] = up == down ? up : -1;
    }
}

// want 2 2 7
ONCE(unrolled_at_the_ends_of_the_range) {
    uniform int low = 0, high = 0, once = 0;
#pragma unroll 4
    for (uniform int i = INT32_MIN; i < INT32_MIN + id[2]; i++)
        low++;
#pragma unroll 4
    for (uniform int i = INT32_MAX; i > INT32_MAX - id[2]; i--)
        high++;
    uniform int k = 6;
#pragma unroll 2
    do
        once = ++k;
    while (k < n);
    out[0] = low, out[1] = high, out[2] = once;
}

// want 0 1 2 2 3 3 3 3 4
EACH(unrolled_varying_loop) {
    int bits = 0;
#pragma unroll 3
    for (; x > 0; x >>= 1)
        bits++;
    return bits;
}

// want 0 0 2 3 4 5 6 7 8 9 10 0
ONCE(unrolled_foreach) {
    out[0] = out[1] = out[11] = 0;
#pragma unroll
    foreach (i = 2 ... 11)
        out[i] = id[i];
}

// want 10 11 13 16
ONCE(first_iteration_differs) {
    uniform int sum;
    for (uniform int i = 0; i < n; i++) {
        if (i == 0)
            sum = 10;
        else
            sum += id[i];
        out[i] = sum;
    }
}

// want 0 1 3 6 10
ONCE(updated_in_memory_by_some_lanes) {
    foreach (i = 0 ... n) {
        out[i] = 0;
        for (int k = 1; k <= i; k++)
            out[i] += k;
    }
}

// want 16 0 0 0
ONCE(updated_in_memory_and_read_another_way) {
    out[0] = 1, out[1] = out[2] = out[3] = 0;
    for (uniform int k = 0; k < n; k++)
        out[0] += out[id[0]];
}

// want 0 1 2 3 3 2 1 0
EACH(two_bounds) {
    int i = 0;
    while ((i < x) & (i < 7 - x))
        i++;
    return i;
}

static noinline void split(int v, int &tens, int &ones) {
    ones = v % 10;
    if (v >= 10)
        tens = v / 10;
}

static noinline void split_again(int v, int &tens, int &ones) { split(v, tens, ones); }

// want 700 -1 104 -1 208
EACH(out_arguments_under_a_mask) {
    int tens = 7, ones = -1;
    if (x % 2 == 0)
        split_again(7 * x, tens, ones);
    return ones < 0 ? ones : 100 * tens + ones;
}

// want 0 7 1 2
EACH(out_arguments_that_are_one_variable) {
    int both = -1;
    split(7 * x, both, both);
    return both;
}

static noinline void count_down(int v, int &steps) {
    if (v > 0) {
        int below = 0;
        count_down(v - 1, below);
        steps = below + 1;
    }
}

// want 9 1 2 3
EACH(out_argument_of_a_recursive_function) {
    int steps = 9;
    count_down(x, steps);
    return steps;
}
