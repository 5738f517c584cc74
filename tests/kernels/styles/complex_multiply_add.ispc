// out = a * b + c over interleaved complex numbers, passed around by value.
struct Complex {
    float re, im;
};

static Complex times(Complex a, Complex b) {
    Complex product = {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
    return product;
}

static Complex plus(Complex a, Complex b) {
    a.re += b.re;
    a.im += b.im;
    return a;
}

export void complex_multiply_add(const uniform Complex a[], const uniform Complex b[], const uniform Complex c[],
                                 uniform Complex out[], uniform int n) {
    foreach (i = 0 ... n) {
        out[i] = plus(times(a[i], b[i]), c[i]);
    }
}
