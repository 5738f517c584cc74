// Logarithms. With x = 2^n m and m in [sqrt(1/2), sqrt(2)), log(x) is n ln 2 + log(m).
#include "internal/maths.isph"

// __log_reduced is n ln 2 + log(1 + f), for 1 + f in [sqrt(1/2), sqrt(2)).
template <typename F> FUNCTION F __log_reduced(F n, F f) {
    if (IS_DOUBLE) {
        // log(1 + f) = 2 atanh(s), and 2 s = f - s f. The division saves a dozen terms.
        F s = f / (2 + f), z = s * s;
        F tail = POLY(7, z, 0.6666666666666735d, 0.3999999999940937d, 0.2857142874368949d, 0.2222219842783919d,
                      0.18183572457593145d, 0.1531382842634476d, 0.147983075094107d);
        return n * LN2 + (f - s * (f - z * tail));
    }
    if (FAST_MATHS)
        return n * LN2 + f * POLY(6, f, 1, -0.4999174f, 0.33274034f, -0.25387982f, 0.21928042f, -0.14215961f);
    return n * LN2 + (f + f * f * POLY(8, f, -0.4999999f, 0.3333395f, -0.25001752f, 0.19962071f, -0.16570567f,
                                       0.14918035f, -0.14307149f, 0.08734231f));
}

// __log_special is the logarithm of zero, infinity, a negative number or NaN.
template <typename F> FUNCTION F __log_special(F x) { return x == 0 ? -INFINITY : x < 0 ? NAN : x; }

template <typename F> SLOW_PATH F __log_extreme(F x) {
    F n;
    F m = __split(x, ROOT_HALF, n);
    return (x > 0) & (x < INFINITY) ? __log_reduced(n, m - 1) : __log_special(x);
}

template <typename F> FUNCTION F __log_normal(F x) {
    return __log_reduced(__exponent(x, ROOT_HALF), __mantissa(x, ROOT_HALF) - 1);
}

template <typename F> FUNCTION F __log(F x) {
    F y = __log_normal(x);
    if (!FAST_MATHS)
        if (__not_positive_normal(x))
            y = __log_extreme(x);
    return y;
}
PUBLISH1(log)

// The sum 1 + x chooses n, but f = (1 + x) 2^-n - 1 comes from x, whose low bits the sum has lost.
template <typename F> FUNCTION F __log1p(F x) {
    F sum = 1 + x;
    F n = __exponent(sum, ROOT_HALF);
    F scale = __power_of_two(EXPONENT_ROUNDER - n);
    F y = __or_sign(__log_reduced(n, x * scale + (scale - 1)), x);
    if (!FAST_MATHS)
        if (__not_positive_normal(sum * 4))
            y = __log_extreme(sum);
    return y;
}
PUBLISH1(log1p)
