// Sine, cosine and tangent.
#include "internal/maths.isph"

// __bit_as_sign is a number whose sign is the given bit of x.
template <typename F> FUNCTION F __bit_as_sign(F x, uniform int32 bit) {
    return __builtin_bitcast<F>(intbits(x) << ((IS_DOUBLE ? 63 : 31) - bit));
}

// __cube is r^3, but never -0, so that r plus a negative multiple of it keeps the sign of a zero r.
template <typename F> FUNCTION F __cube(F r) { return __builtin_fma(r, r * r, (F)0); }

// __sin_reduced is sin(r), for |r| <= pi/2. It is never more than 1, and exactly 1
// at pi/2: the last coefficient is adjusted to make that so.
template <typename F> FUNCTION F __sin_reduced(F r) {
    F z = r * r, p;
    if (IS_DOUBLE)
        p = POLY(8, z, -0.16666666666666666d, 0.008333333333333207d, -0.0001984126984121241d, 2.7557319211545414e-6d,
                 -2.505210690117743e-8d, 1.605894079273868e-10d, -7.643012846435164e-13d, 2.72135e-15d);
    else if (FAST_MATHS)
        p = POLY(3, z, -0.16665843f, 0.008314113f, -0.00018536778f);
    else
        p = POLY(4, z, -0.1666666f, 0.008333068f, -0.00019809665f, 2.6055729e-6f);
    F y = __builtin_fma(__cube(r), p, r);
    return IS_DOUBLE ? __limit(y, REAL(1)) : y;
}

// __sine is sin(x + quarters pi/2), for 0 or 1 quarters. Taking k half turns from
// that angle leaves r, and the result is (-1)^k sin(r): one polynomial serves every quadrant.
template <typename F> FUNCTION F __sine(F x, uniform int32 quarters) {
    uniform F offset = REAL(0.5f) * quarters;
    F rounded = quarters == 0 ? x * INVERSE_PI + ROUNDER : x * INVERSE_PI + offset + ROUNDER;
    F r = __minus_half_turns(x, rounded - ROUNDER - offset);
    r = __times_sign(r, __bit_as_sign(rounded, 0));
    if (!FAST_MATHS)
        if (__is_huge_angle(x))
            r = __fold_angle(x, quarters);
    return __sin_reduced(r);
}

template <typename F> FUNCTION F __sin(F x) { return __sine(x, 0); }
PUBLISH1(sin)

template <typename F> FUNCTION F __cos(F x) { return __sine(x, 1); }
PUBLISH1(cos)

// __quarter_turns is ROUNDER / 2 plus x / pi, rounded to a multiple of 1/2. Its low bits count the quarter turns.
template <typename F> FUNCTION F __quarter_turns(F x) { return x * INVERSE_PI + ROUNDER / 2; }

// __minus_quarter_turns is what they leave of x, which is within pi/4.
template <typename F> FUNCTION F __minus_quarter_turns(F x) {
    return __minus_half_turns(x, __quarter_turns(x) - ROUNDER / 2);
}

// Together, sine and cosine share one reduction, and have shorter polynomials.
template <typename F> FUNCTION void __sincos(F x, F &sine, F &cosine) {
    F r = __minus_quarter_turns(x), z = r * r, s, c;
    if (IS_DOUBLE) {
        s = POLY(6, z, -0.16666666666666627d, 0.00833333333332107d, -0.00019841269828700536d, 2.755731329959071e-6d,
                 -2.50506956516838e-8d, 1.5893123957966285e-10d);
        c = POLY(7, z, 1, -0.4999999999999934d, 0.04166666666646905d, -0.0013888888869067566d, 2.480157811441834e-5d,
                 -2.7555157753433173e-7d, 2.0625680680618647e-9d);
    } else {
        s = POLY(3, z, -0.16666654f, 0.008332105f, -0.00019507711f);
        c = POLY(4, z, 1, -0.49999878f, 0.041655343f, -0.0013585985f);
    }
    s = r + __cube(r) * s;

    F turns = __quarter_turns(x);
    F odd = __bit_as_sign(turns, 0), opposite = __bit_as_sign(turns, 1);
    sine = __times_sign(__builtin_select(signbits(odd) != 0, c, s), opposite);
    cosine = __times_sign(__builtin_select(signbits(odd) != 0, -s, c), opposite);
    if (!FAST_MATHS)
        if (__is_huge_angle(x)) {
            sine = __sin_reduced(__fold_angle(x, 0));
            cosine = __sin_reduced(__fold_angle(x, 1));
        }
}

#define SINCOS(V, T, Working) \
    FUNCTION void sincos(V T x, V T *uniform sine, V T *uniform cosine) { \
        V Working s, c; \
        if (SYSTEM_MATHS) { \
            s = sin(x); \
            c = cos(x); \
        } else { \
            __sincos((V Working)x, s, c); \
        } \
        *sine = (V T)s; \
        *cosine = (V T)c; \
    }
BOTH(float16, SINCOS, float)
BOTH(float, SINCOS, float)
BOTH(double, SINCOS, double)

// __tan_reduced is tan(r) for |r| <= pi/4, or with odd set, -1 / tan(r). The
// approximation is a ratio, so either takes one division.
template <typename F, typename Bool> FUNCTION F __tan_reduced(F r, Bool odd) {
    F z = r * r, cube = __cube(r), p, q;
    if (IS_DOUBLE) {
        p = r + cube * POLY(3, z, -0.12828310144657729d, 0.002805877095692718d, -7.48323428725259e-6d);
        q = POLY(4, z, 1, -0.46161643477990855d, 0.02334468868893448d, -0.00020844212760053973d);
    } else {
        p = r + cube * POLY(2, z, -0.11135716f, 0.001074858f);
        q = POLY(3, z, 1, -0.4446905f, 0.015971674f);
    }
    return __builtin_select(odd, -q, p) / __builtin_select(odd, p, q);
}

// Of the angles with the sine and the cosine of x, the smaller is within pi/4.
template <typename F> SLOW_PATH F __tan_huge(F x) {
    F s = __fold_angle(x, 0), c = __fold_angle(x, 1);
    F r = __builtin_abs(c) < __builtin_abs(s) ? -__times_sign(c, s) : __times_sign(s, c);
    return __tan_reduced(r, __builtin_abs(c) < __builtin_abs(s));
}

template <typename F> FUNCTION F __tan(F x) {
    F y = __tan_reduced(__minus_quarter_turns(x), signbits(__bit_as_sign(__quarter_turns(x), 0)) != 0);
    if (!FAST_MATHS)
        if (__is_huge_angle(x))
            y = __tan_huge(x);
    return y;
}
PUBLISH1(tan)
