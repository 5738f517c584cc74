// Operations across lanes. A case that wants 0 counts the lanes that differ from a serial computation.

static uniform int count(bool wrong) {
    uniform int n = 0;
    foreach_active (lane)
        n += extract(wrong, lane) ? 1 : 0;
    return n;
}

template <typename T> uniform int wrong_moves(uniform int k) {
    int lane = programIndex, last = programCount - 1;
    T x = lane + 1, y = lane + 1 - programCount;
    int from = lane + k;
    return count(rotate(x, k) != (T)((from & last) + 1)) +
           count(shift(x, k) != (T)(from >= 0 && from <= last ? from + 1 : 0)) +
           count(broadcast(x, k & (programCount - 1)) != (T)((k & last) + 1)) +
           count(shuffle(x, last - lane) != (T)(programCount - lane)) +
           count(shuffle(y, x, 2 * lane) != (T)(2 * lane + 1 - programCount)) +
           count(insert(x, 1, (uniform T)0) != (T)(lane == 1 ? 0 : lane + 1)) + count(extract(x, 2) != 3);
}

// want 0 0 0 0 0
ONCE(moves) {
    out[0] = wrong_moves<int8>(id[1]);
    out[1] = wrong_moves<int16>(-id[3]);
    out[2] = wrong_moves<float>(-1) + wrong_moves<float>(id[2] + programCount);
    out[3] = wrong_moves<double>(id[3]);
    out[4] = wrong_moves<float16>(2);
}

// want 1 0 0 1 6 4 1
ONCE(votes_ignore_inactive_lanes) {
    if (programIndex == id[1] || programIndex == id[2]) {
        out[0] = all(programIndex > 0);
        out[1] = any(programIndex == 0);
        out[2] = none(programIndex == 2);
        out[3] = popcnt(programIndex < 2);
        out[4] = lanemask();
        out[5] = packmask(programIndex > 1);
        out[6] = extract(insert((varying bool)false, 2, true), id[2]);
    }
}

// want -16 -9 -7
ONCE(reduce_signed) {
    int8 x = programIndex - 10;
    if (programIndex == id[1] || programIndex == id[3]) {
        out[0] = reduce_add(x);
        out[1] = reduce_min(x);
        out[2] = reduce_max(x);
    }
}

// want 2147483647 2147483649 -2.5 -0.5
ONCE(reduce_unsigned_and_real) {
    if (programIndex == id[1] || programIndex == id[3]) {
        out[0] = reduce_min(0x7ffffffeu + programIndex);
        out[1] = reduce_max(0x7ffffffeu + programIndex);
        out[2] = reduce_min(0.5d - programIndex);
        out[3] = reduce_max(0.5f - programIndex);
    }
}

// want 0 1 1
ONCE(equal_lanes) {
    int half = programIndex / id[2];
    uniform int same = -1;
    out[0] = reduce_equal(half);
    if (half == 1)
        out[1] = reduce_equal(half, &same);
    out[2] = same;
}

template <typename T> uniform int wrong_scans(uniform int skipped) {
    T x = programIndex * 37 + 5, sum = 0, either = 0, both = -1;
    for (uniform int lane = 0; lane < programCount; lane++)
        if (lane < programIndex && lane != skipped) {
            sum += extract(x, lane);
            either |= extract(x, lane);
            both &= extract(x, lane);
        }
    uniform int wrong = 0;
    if (programIndex != skipped)
        wrong = count(exclusive_scan_add(x) != sum) + count(exclusive_scan_or(x) != either) +
                count(exclusive_scan_and(x) != both);
    return wrong;
}

// want 0 0 0 0
ONCE(scans) {
    out[0] = wrong_scans<int8>(id[0]);
    out[1] = wrong_scans<uint16>(id[1]);
    out[2] = wrong_scans<int32>(id[2]);
    out[3] = wrong_scans<uint64>(-1);
}

// want 1 0.25
ONCE(real_scan) {
    double before = exclusive_scan_add(id[1] * 0.25d + 0 * programIndex);
    out[0] = all(before == programIndex * 0.25d);
    out[1] = extract(before, 1);
}
