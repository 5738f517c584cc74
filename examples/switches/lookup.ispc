// A gather from a table of unknown size.
// Arguments: rand:100 rand:1003 zeros:1003 1003
export void lookup(const uniform float table[], const uniform int k[], uniform float out[], uniform int n) {
    foreach (i = 0 ... n)
        out[i] = table[k[i]];
}
