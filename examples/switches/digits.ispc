// A function that is not inlined, with a constant argument.
// Arguments: rand:1003 zeros:1003 1003
static noinline int last_digit(int x, uniform int base) { return x % base; }

export void digits(const uniform int x[], uniform int out[], uniform int n) {
    foreach (i = 0 ... n)
        out[i] = last_digit(x[i], 8);
}
