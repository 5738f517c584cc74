// A loop that lanes leave at different times.
// Arguments: iota:1003 zeros:1003 1003
export void collatz(const uniform int start[], uniform int steps[], uniform int n) {
    foreach (i = 0 ... n) {
        int x = start[i], count = 0;
        while (x > 1) {
            x = select((x & 1) == 0, x >> 1, x + x + x + 1);
            count++;
        }
        steps[i] = count;
    }
}
