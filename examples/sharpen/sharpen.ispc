// sharpen_pixels filters an image with the given number of bytes in a pixel and in a row.
// It leaves the border of dst as it is.
export void sharpen_pixels(uniform uint8 dst[], const uniform uint8 src[], uniform int width,
                           uniform int height, uniform int pixel, uniform int stride) {
    foreach (y = 1 ... height - 1, x = pixel ... (width - 1) * pixel) {
        int at = y * stride + x;
        int around = (int)src[at - pixel] + src[at + pixel] + src[at - stride] + src[at + stride];
        dst[at] = (uint8)clamp(5 * (int)src[at] - around, 0, 255);
    }
}
