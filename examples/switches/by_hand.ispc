// A loop that steps a gang at a time, without foreach.
// Arguments: rand:1003 zeros:1003 1003
export void by_hand(const uniform int x[], uniform int out[], uniform int n) {
    for (int i = programIndex; i < n; i += programCount)
        out[i] = x[i] + 1;
}
