// Powers. An error in log(x) is multiplied by y, so the logarithm needs more
// precision than the result has. It is 2 atanh(s), with s = f / (2 + f) for the
// mantissa 1 + f, and the rounding error of s is carried beside it.
#include "internal/maths.isph"

// __atanh_residual is f - s (2 + f). Divided by 2 (1 + s), it is what the rounding of s takes from atanh(s).
template <typename F> FUNCTION F __atanh_residual(F f, F s) { return __residual(f - 2 * s, s, f); }

// __log_precise is n ln 2 + log(1 + f) for doubles, as the result plus low, to 64 bits.
template <typename F> FUNCTION F __log_precise(F n, F f, F &low) {
    F s = f / (2 + f), square = s * s, cube = square * s;
    F cubeError = __residual(cube, square, s) + __residual(square, s, s) * s;

    // atanh(s) = s + s^3 / 3 + s^5 P(s^2) = head + tail
    uniform F third = 0x1.5555555555555p-2d, thirdLow = 0x1.5555555555555p-56d;
    F head = s + cube * third;
    F tail = __atanh_residual(f, s) / (2 + 2 * s) - __residual(head - s, cube, (F)third) +
             (cube * thirdLow - cubeError * third) +
             cube * square * POLY(7, square, 0.20000000000001136d, 0.14285714285045625d, 0.11111111260733325d,
                                  0.09090892113635787d, 0.07693381993562286d, 0.06628328935085338d,
                                  0.06598928635970433d);

    F high = n * LN2_HIGH + 2 * head;
    F rest = (n * LN2_HIGH - high + 2 * head) + (n * LN2_LOW + 2 * tail);
    F sum = high + rest;
    low = high - sum + rest;
    return sum;
}

// __pow_mantissa is exp(y (logarithm + low) - k ln 2), where product is y logarithm, rounded.
template <typename F> FUNCTION F __pow_mantissa(F y, F logarithm, F low, F product, F k) {
    return __exp_reduced(__exp_remainder(product, k) + (y * low - __residual(product, y, logarithm)));
}

// __pow_full_range is a^y, for doubles and an a that is not negative.
template <typename F> FUNCTION F __pow_full_range(F a, F y) {
    F n, low;
    F m = __split(a, ROOT_HALF, n);
    F logarithm = (a > 0) & (a < INFINITY) ? __log_precise(n, m - 1, low) : __log_special(a);
    F product = y * logarithm;
    F t = __limit(product, EXP_LIMIT * REAL(1.5f));
    F k = __exp_rounded(t) - EXPONENT_ROUNDER;
    return __scale(__builtin_abs(product) > __builtin_abs(t) ? 1 : __pow_mantissa(y, logarithm, low, product, k), k);
}

#define POW_MAGNITUDE(V) \
    FUNCTION V float __pow_magnitude(V float a, V float y) { return (V float)__exp(y * __log((V double)a)); } \
    FUNCTION V double __pow_magnitude(V double a, V double y) { return __pow_full_range(a, y); }
POW_MAGNITUDE(uniform)
POW_MAGNITUDE(varying)

// __pow_extreme is x^y for all arguments, with C's special cases.
template <typename F> SLOW_PATH F __pow_extreme(F x, F y) {
    F a = __builtin_abs(x);
    F power = __pow_magnitude(a, y);
    power = (y == 0) | (x == 1) | ((a == 1) & isinf(y)) ? 1 : power;
    if (signbits(x) != 0) {
        F half = y * REAL(0.5f);
        if (__builtin_trunc(y) != y)
            power = (a == 0) | (a == INFINITY) ? power : NAN;
        else if (__builtin_trunc(half) != half)
            power = -power;
    }
    return power;
}

template <typename F> FUNCTION F __pow_double(F x, F y) {
    F low;
    F logarithm = __log_precise(__exponent(x, ROOT_HALF), __mantissa(x, ROOT_HALF) - 1, low);
    F product = y * logarithm, rounded = __exp_rounded(product);
    F power = __pow_mantissa(y, logarithm, low, product, rounded - EXPONENT_ROUNDER) * __power_of_two(rounded);
    if (__not_positive_normal(x) | !(__builtin_abs(product) <= EXP_LIMIT))
        power = __pow_extreme(x, y);
    return power;
}

// __pow_float stays in single precision. With c = 2 / ln 2, the result
// is 2^(y n + y c (s + tail)). The nearest integer k leaves that sum
// before its small terms join it, so that they keep their bits.
template <typename F> FUNCTION F __pow_float(F x, F y) {
    F n = __exponent(x, ROOT_HALF), m = __mantissa(x, ROOT_HALF);
    F f = m - 1, s = f / (m + 1), z = s * s;
    F tail = s * z * POLY(3, z, 0.33333388f, 0.19988784f, 0.14935729f) +
             __atanh_residual(f, s) * ((z - s) * REAL(0.5f) + REAL(0.5f));

    uniform F c = 2.88539f, cLow = 3.851926e-8f;
    F yc = y * c, ycLow = y * cLow - __residual(yc, y, (F)c);
    F rounded = y * (c * (s + tail) + n) + EXPONENT_ROUNDER;
    F k = rounded - EXPONENT_ROUNDER;
    F r = (yc * tail + ycLow * s) - __residual(__short_residual(k, n, y), yc, s);

    // 2^r, for |r| <= 1/2
    F mantissa = POLY(7, r, 1, 0.6931472f, 0.24022648f, 0.05550332f, 0.009618441f, 0.0013399145f, 0.00015353119f);
    F power = mantissa * __power_of_two(rounded);

    // A large y c tail brings too much of the tail's rounding error with it.
    if (__not_positive_normal(x) | !((__builtin_abs(k) < 127) & (__builtin_abs(yc * tail) < REAL(0.5f)))) {
        // Zeros and underflows are common in shading, so they are spared the general path.
        F units = mantissa * __power_of_two(k + (EXPONENT_ROUNDER + 126));
        power = __builtin_select((x == 0) | (k < -190), (F)0, __times_min_normal(units));
        if (!(((intbits(x) == 0) & (y > 0)) | (!__not_positive_normal(x) & (k <= -127))))
            power = __pow_extreme(x, y);
    }
    return power;
}

template <typename F> FUNCTION F __pow(F x, F y) {
    if (FAST_MATHS)
        return __exp(y * __log(x));
    if (IS_DOUBLE)
        return __pow_double(x, y);
    return __pow_float(x, y);
}
WITH_LIBM2(float, pow, __libm_powf)
WITH_LIBM2(double, pow, __libm_pow)

// A float has the precision to spare for a float16's logarithm. Past the limit, a float16 is zero or infinite.
#define HALF_POWER(V) \
    FUNCTION V float16 pow(V float16 base, V float16 y) { \
        V float x = base, product = y * __log_normal(x); \
        V float power = __exp_moderate(__limit(product, 20.0f)); \
        cif (SYSTEM_MATHS | __not_positive_normal(x) | isnan(product)) \
            power = pow(x, (V float)y); \
        return (V float16)power; \
    }
HALF_POWER(uniform)
HALF_POWER(varying)
