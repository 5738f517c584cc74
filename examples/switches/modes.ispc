// A uniform choice inside the loop.
// Arguments: rand:1003 zeros:1003 1 1003
export void modes(const uniform int x[], uniform int out[], uniform int mode, uniform int n) {
    foreach (i = 0 ... n) {
        if (mode == 0)
            out[i] = x[i] + 1;
        else if (mode == 1)
            out[i] = x[i] * 3;
        else
            out[i] = x[i] >> 1;
    }
}
