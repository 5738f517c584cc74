// Lays RGBA pixels over opaque ones, with the exact division by 255.
static inline uint8 mix(int top, int below, int alpha) {
    return (top * alpha + below * (255 - alpha) + 127) / 255;
}

export void blend_over(const uniform uint8 top[], const uniform uint8 below[], uniform uint8 out[], uniform int n) {
    foreach (i = 0 ... n) {
        int alpha = top[4 * i + 3];
        for (uniform int channel = 0; channel < 3; channel++)
            out[4 * i + channel] = mix(top[4 * i + channel], below[4 * i + channel], alpha);
        out[4 * i + 3] = 255;
    }
}
