// print and assert.

// prints "-3 4000000000 5000000000 true\n"
ONCE(integers) { print("% % % %\n", -id[3], 4000000000u, 5000000000ll, id[1] == 1); }

// prints "1.500000 0.250000\n"
ONCE(floats) { print("% %\n", id[3] * 0.5f, 0.25d); }

// prints "once\n"
ONCE(only_when_a_lane_is_on) {
    if (id[programIndex] < 2)
        print("once\n");
    if (id[programIndex] < 0)
        print("never\n");
}

// want 0 1 2
EACH(assert_passes_over_inactive_lanes) {
    if (x > 0)
        assert(x != 0);
    return x;
}

// fails "id[programIndex] != 1"
ONCE(assert_fails_for_one_lane) { assert(id[programIndex] != 1); }

// fails "n > 0"
ONCE(uniform_assert_fails) { assert(n > 0); }
