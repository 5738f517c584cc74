// A gather that some lanes skip.
// Arguments: rand:100 rand:1003 zeros:1003 1003
export void lookup_if(const uniform float table[], const uniform int k[], uniform float out[], uniform int n) {
    foreach (i = 0 ... n)
        out[i] = k[i] > 9 ? table[k[i]] : 0;
}
