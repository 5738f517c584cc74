// Small tables, which live in registers.

// The index has only one bit that can be set, so the others pick constant lanes.
// want 0 52 104 28 12 15 18 21 32 84
ONCE(index_with_one_bit) {
    static const uniform double table[8] = {-200.0d, 5.0d, 87.5d, 24.0d, 7.0d, 2.0d, 25.0d, 200.0d};
    foreach (i = 0 ... n)
        out[i] = id[i];
    foreach (i = 0 ... n) {
        int64 v = (int64)out[i];
        out[i] = (double)((v * ((int64)table[(int)v & 4] - 4)) & 127);
    }
}
