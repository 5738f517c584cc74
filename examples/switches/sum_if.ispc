// A load that only some lanes do.
// Arguments: rand:1003 rand:1003 zeros:1 1003
export void sum_if(const uniform int score[], const uniform int x[], uniform int out[], uniform int n) {
    int sum = 0;
    foreach (i = 0 ... n)
        if (score[i] >= 50)
            sum += x[i];
    out[0] = reduce_add(sum);
}
