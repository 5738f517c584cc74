// Draws the basins of Newton's method for z^5 = 1. The hue of a point tells the root that
// it reaches, and the shade how many steps that takes.
//
//     goispc run newton.ispc --image newton.png -- zeros:720x1280 1280 720

#define DEGREE 5
#define MAX_STEPS 60
#define SAMPLES 2 // along each side of a pixel

struct Complex { float re, im; };
struct Pixel { uint8 r, g, b; };

static inline Complex times(Complex a, Complex b) {
    Complex product = {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
    return product;
}

// Moves z to a root, and returns the number of steps, with a fraction that hides the bands.
static inline float converge(Complex &z) {
    const uniform float tolerance = 1e-6;
    for (uniform int steps = 0; steps < MAX_STEPS; steps++) {
        Complex square = times(z, z), fourth = times(square, square);
        float scale = 1 / (fourth.re * fourth.re + fourth.im * fourth.im);
        Complex move = {(z.re - fourth.re * scale) / DEGREE, (z.im + fourth.im * scale) / DEGREE};
        z.re -= move.re;
        z.im -= move.im;
        float error = move.re * move.re + move.im * move.im;
        if (error < tolerance)
            return steps - log(log(max(error, 1e-13)) / log(tolerance)) / log(2.0);
    }
    z.re = 1;
    z.im = 0;
    return MAX_STEPS;
}

static inline float<3> colour(float x, float y) {
    Complex z = {x, y};
    float shade = exp(-0.055 * max(converge(z), 0.0));
    float hue = atan2(z.im, z.re);
    float<3> tint = {cos(hue - 0.3), cos(hue - 1.5), cos(hue - 2.7)};
    return (0.6 + 0.4 * tint) * shade;
}

task void draw_row(uniform Pixel image[], uniform int width, uniform int height) {
    uniform float pitch = 2.6 / height;
    foreach (column = 0 ... width) {
        float<3> sum = 0;
        for (uniform int i = 0; i < SAMPLES * SAMPLES; i++) {
            uniform float dx = (i % SAMPLES + 0.5) / SAMPLES, dy = (i / SAMPLES + 0.5) / SAMPLES;
            sum += colour((column + dx - 0.5 * width) * pitch, (taskIndex + dy - 0.5 * height) * pitch);
        }
        sum *= 255.0 / (SAMPLES * SAMPLES);
        Pixel p = {(uint8)sum.r, (uint8)sum.g, (uint8)sum.b};
        image[taskIndex * width + column] = p;
    }
}

export void newton(uniform Pixel image[], uniform int width, uniform int height) {
    launch[height] draw_row(image, width, height);
}
