// A condition that nearly always holds in all lanes.
// Arguments: rand:1003 rand:1003 rand:1003 zeros:1003 1003
export void mostly(const uniform float x[], const uniform float y[], const uniform float z[], uniform float out[], uniform int n) {
    foreach (i = 0 ... n)
        cif (x[i] < 0.999f)
            out[i] = y[i] + z[i];
}
