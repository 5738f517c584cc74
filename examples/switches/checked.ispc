// An assertion in the inner loop.
// Arguments: rand:1003 1003
export void checked(uniform int x[], uniform int n) {
    foreach (i = 0 ... n) {
        assert(x[i] >= 0 && x[i] < 100);
        x[i] *= 2;
    }
}
