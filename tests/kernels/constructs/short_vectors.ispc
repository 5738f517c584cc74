// Mixes two images of four channels, with a weight for each pixel.
struct Pixel {
    float r, g, b, a;
};

static inline float<4> channels(Pixel p) {
    float<4> v = {p.r, p.g, p.b, p.a};
    return v;
}

export void short_vectors(const uniform Pixel a[], const uniform Pixel b[], const uniform float weight[],
                          uniform Pixel out[], uniform int n) {
    foreach (i = 0 ... n) {
        float<4> from = channels(a[i]), to = channels(b[i]);
        float<4> mixed = from + (to - from) * weight[i];
        Pixel p = {mixed.x, mixed.y, mixed.z, mixed.w};
        out[i] = p;
    }
}
