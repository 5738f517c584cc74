// A loop of uneven length that does little but gather.
// Arguments: rand:203 rand:203 rand:100 zeros:203 203
export void ranges(const uniform int from[], const uniform int to[], const uniform int x[], uniform int out[], uniform int n) {
    foreach (i = 0 ... n) {
        int sum = 0, end = to[i];
        for (int k = from[i]; k < end; k++)
            sum += x[k];
        out[i] = sum;
    }
}
