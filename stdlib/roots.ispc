// Reciprocals, square roots and cube roots.
#include "internal/maths.isph"

REALS(BOTH, UNARY, sqrt, __builtin_sqrt)

// A Newton step doubles the bits of an estimate y. Where y is 0 or infinite its factor
// is NaN or infinite, which the maximum replaces, so that y stands.
template <typename F> FUNCTION F __refine_rcp(F x, F y) { return y * __builtin_max(2 - x * y, (F)1 / 2); }

template <typename F> FUNCTION F __refine_rsqrt(F x, F y) {
    return REAL(0.5f) * y * __builtin_max(3 - x * y * y, (F)1 / 2);
}

// Only AVX-512, whose estimates have 14 bits, estimates doubles. Elsewhere they are exact.
#define RECIPROCAL(name) \
    template <typename F> FUNCTION F __##name(F x) { \
        F y = __builtin_##name##_estimate(x); \
        if (IS_DOUBLE) \
            return __estimate_bits == 14 ? __refine_##name(x, __refine_##name(x, y)) : y; \
        return __estimate_bits < 23 ? __refine_##name(x, y) : y; \
    } \
    WIDE_REALS(BOTH, UNARY, name, __##name) \
    BOTH(float16, THROUGH_FLOAT1, name) \
    WIDE_REALS(BOTH, UNARY, name##_fast, __builtin_##name##_estimate)
RECIPROCAL(rcp)
RECIPROCAL(rsqrt)

// The bits of a number are nearly linear in its logarithm, so a third of them,
// subtracted from a constant, is its reciprocal cube root within 3.5%.
#define CBRT_GUESS(V) \
    FUNCTION V float __rcbrt_guess(V float a) { \
        return floatbits((V int32)(0x54a23000 - (V float)(V int32)intbits(a) * (1.0f / 3))); \
    } \
    FUNCTION V double __rcbrt_guess(V double a) { \
        V int32 high = (V int32)(0x553ef000 - (V float)(V int32)(intbits(a) >> 32) * (1.0f / 3)); \
        return doublebits((V uint64)(V uint32)high << 32); \
    }
CBRT_GUESS(uniform)
CBRT_GUESS(varying)

// __refine_rcbrt multiplies y by the start of the series for (1 - h)^(-1/3), which quadruples its bits.
template <typename F> FUNCTION F __refine_rcbrt(F a, F y) {
    F h = 1 - a * y * (y * y);
    return y + y * h * POLY(3, h, 1.0d / 3, 2.0d / 9, 14.0d / 81);
}

template <typename F> FUNCTION F __cbrt_moderate(F a) {
    F y = __refine_rcbrt(a, __rcbrt_guess(a));
    if (IS_DOUBLE)
        y = __refine_rcbrt(a, y);
    F root = a * (y * y);
    return root + (a - root * root * root) * (y * y * REAL(1.0d / 3));
}

template <typename F> SLOW_PATH F __cbrt_extreme(F a) {
    F root = __cbrt_moderate(a * (a < 1 ? REAL(0x1p60f) : REAL(0x1p-60f))) * (a < 1 ? REAL(0x1p-20f) : REAL(0x1p20f));
    return (a > 0) & (a < INFINITY) ? root : a;
}

template <typename F> FUNCTION F __cbrt(F x) {
    F a = __builtin_abs(x);
    F root = __cbrt_moderate(a);
    if (!((a > MIN_NORMAL * REAL(0x1p30f)) & (a < 1 / MIN_NORMAL)))
        root = __cbrt_extreme(a);
    return __or_sign(root, x);
}
PUBLISH1(cbrt)
