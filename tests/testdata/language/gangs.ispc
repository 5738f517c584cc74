// The foreach family, and masks.

// want 0 0 2 3 4 0
ONCE(range_with_a_start) {
    foreach (i = 0 ... n)
        out[i] = 0;
    foreach (i = id[2] ... id[5])
        out[i] = i;
    foreach (i = id[3] ... id[3])
        out[i] = -1;
}

// want -3 -2 -1 0 1
ONCE(range_below_zero) {
    foreach (i = -id[3] ... 2)
        out[i + 3] = i;
}

// want 0 1 2 10 11 12 100 101 102 110 111 112
ONCE(three_dimensions) {
    foreach (z = 0 ... 2, y = 0 ... id[2], x = 0 ... id[3])
        out[(z * 2 + y) * 3 + x] = 100 * z + 10 * y + x;
}

// want 11 12 13 14 15 21 22 23 24 25 31 32 33 34 35
ONCE(tiles_cover_each_element_once) {
    foreach (i = 0 ... n)
        out[i] = 0;
    foreach_tiled (y = 1 ... id[4], x = 1 ... id[6])
        out[(y - 1) * 5 + x - 1] += 10 * y + x;
}

// want 1683
ONCE(continue_in_foreach) {
    int sum = 0;
    foreach (i = 0 ... id[100]) {
        if (i % 3 != 0)
            continue;
        sum += i;
    }
    out[0] = reduce_add(sum);
}

// want 0 34 33
ONCE(active_lanes_take_turns) {
    uniform int counts[3] = {0, 0, 0};
    foreach (i = 0 ... id[101]) {
        int bin = i % 3;
        if (bin != 0) {
            foreach_active (lane)
                counts[extract(bin, lane)]++;
        }
    }
    foreach (i = 0 ... 3)
        out[i] = counts[i];
}

// want 0 11 2 10 1 12
EACH(unique_values) {
    int result = -1;
    foreach_unique (v in x % 3) {
        uniform int same = v;
        result = same;
        if (x % 2 == 0)
            continue;
        result += 10;
    }
    return result;
}

static unmasked uniform int lanes_on() { return popcnt(lanemask()); }

// want 1 1 1 1
ONCE(unmasked_turns_all_lanes_on) {
    if (id[programIndex] == 1) {
        out[0] = popcnt(lanemask());
        unmasked {
            out[1] = popcnt(lanemask()) / programCount;
        }
        out[2] = lanes_on() / programCount;
        out[3] = popcnt(lanemask());
    }
}

// want 7 2
ONCE(inactive_lanes_keep_their_values) {
    int v = id[programIndex];
    if (v == 1) {
        v = 7;
        out[0] = extract(v, 1);
        out[1] = extract(v, 2);
    }
}

// want 2 5
ONCE(the_mask_is_a_value) {
    if (id[programIndex] == 0 || id[programIndex] == 2) {
        int on = 0;
        bool was = __mask;
        unmasked {
            on = was ? 1 : 0;
            out[0] = reduce_add(on);
        }
        out[1] = lanemask();
    }
}

// want 45
ONCE(foreach_ignores_the_mask) {
    uniform int sum = 0;
    if (id[programIndex] == 0) {
        foreach (i = 0 ... 10)
            sum += reduce_add(i);
    }
    out[0] = sum;
}

// want 1 2 0
ONCE(lanes_see_each_others_stores) {
    uniform int shared[programCount];
    shared[programIndex] = id[programIndex];
    int next = shared[(programIndex + 1) % programCount];
    out[0] = extract(next, 0);
    out[1] = extract(next, 1);
    out[2] = extract(next, programCount - 1);
}
