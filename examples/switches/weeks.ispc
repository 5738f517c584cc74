// A division by a constant.
// Arguments: rand:1003 zeros:1003 1003
export void weeks(const uniform double days[], uniform double out[], uniform int n) {
    foreach (i = 0 ... n)
        out[i] = days[i] / 7;
}
