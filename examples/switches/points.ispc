// Points that are stored as x, y, z, x, y, z.
// Arguments: rand:3009 zeros:3009 1003
export void points(const uniform float p[], uniform float q[], uniform int n) {
    foreach (i = 0 ... n) {
        float x = p[3 * i], y = p[3 * i + 1], z = p[3 * i + 2];
        q[3 * i] = x + y;
        q[3 * i + 1] = y + z;
        q[3 * i + 2] = z + x;
    }
}
