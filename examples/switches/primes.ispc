// A small table of known size.
// Arguments: rand:1003 zeros:1003 1003
static const uniform int first_primes[8] = {2, 3, 5, 7, 11, 13, 17, 19};

export void primes(const uniform int k[], uniform int out[], uniform int n) {
    foreach (i = 0 ... n)
        out[i] = first_primes[k[i] & 7];
}
