// Writes one field of each pixel, and leaves the other three.
export void set_alpha(const uniform float alpha[], uniform float rgba[], uniform int n) {
    foreach (i = 0 ... n) {
        rgba[4 * i + 3] = alpha[i];
    }
}
