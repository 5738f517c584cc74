// The position of the first smallest value, or -1 if there are none.
export uniform int position_of_least(const uniform int values[], uniform int n) {
    int least = INT32_MAX, position = -1;
    for (uniform int base = 0; base < n; base += programCount) {
        int i = base + programIndex;
        if (i < n && values[i] < least) {
            least = values[i];
            position = i;
        }
    }
    return reduce_min(least == reduce_min(least) ? position : INT32_MAX);
}
