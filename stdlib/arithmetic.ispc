// Selection, magnitudes, rounding and remainders.
#include "internal/maths.isph"

#define LOGIC(V, T, name, OP) FUNCTION V T name(V T x, V T y) { return x OP y; }
BOTH(bool, LOGIC, and, &)
BOTH(bool, LOGIC, or, |)

#define SELECT(T, V, Condition) FUNCTION V T select(Condition bool c, V T x, V T y) { return __builtin_select(c, x, y); }
NUMBERS(SELECT, uniform, uniform)
NUMBERS(SELECT, varying, uniform)
NUMBERS(SELECT, varying, varying)

SIGNED_INTEGERS(BOTH, UNARY, abs, __builtin_abs)
REALS(BOTH, UNARY, abs, __builtin_abs)
NUMBERS(BOTH, BINARY, min, __builtin_min)
NUMBERS(BOTH, BINARY, max, __builtin_max)

// __clamp gives low for a NaN.
template <typename T> FUNCTION T __clamp(T x, T low, T high) { return __builtin_min(__builtin_max(x, low), high); }

// __limit holds x within a magnitude, and keeps a NaN.
template <typename F, typename Uniform> FUNCTION F __limit(F x, Uniform magnitude) {
    return __builtin_min((F)magnitude, __builtin_max((F)-magnitude, x));
}

#define CLAMP(V, T, name) FUNCTION V T name(V T x, V T low, V T high) { return __clamp(x, low, high); }
NUMBERS(BOTH, CLAMP, clamp)

// __two_terms is c0 + c1 x + rest x^2, a step of POLY.
template <typename F, typename Uniform> FUNCTION F __two_terms(uniform bool paired, F x, Uniform c0, Uniform c1, F rest) {
    if (paired)
        return __builtin_fma(rest, x * x, __builtin_fma((F)c1, x, (F)c0));
    return __builtin_fma(__builtin_fma(rest, x, (F)c1), x, (F)c0);
}

REALS(BOTH, UNARY, floor, __builtin_floor)
REALS(BOTH, UNARY, ceil, __builtin_ceil)
REALS(BOTH, UNARY, trunc, __builtin_trunc)
REALS(BOTH, UNARY, round, __builtin_roundeven)

// __fmod_long is long division of magnitudes, a bit at a time. Every step is exact.
template <typename F> SLOW_PATH F __fmod_long(F a, F b) {
    if (!((a < INFINITY) & (b > 0)))
        return NAN;
    F aExponent, bExponent;
    __frexp_any(a, aExponent);
    F divisor = __ldexp_extreme(__frexp_any(b, bExponent), aExponent);
    while (a >= b) {
        if (a >= divisor)
            a -= divisor;
        divisor *= REAL(0.5f);
    }
    return a;
}

template <typename F> FUNCTION F __fmod(F x, F y) {
    F a = __builtin_abs(x), b = __builtin_abs(y);
    F quotient = __builtin_trunc(a / b); // one too large, at worst
    F r = __short_residual(a, quotient, b);
    r = r < 0 ? r + b : r;
    uniform F exactBelow = __have_fma ? BY_PRECISION(0x1p23f, 0x1p52f) : BY_PRECISION(0x1p11f, 0x1p25f);
    if (!FAST_MATHS)
        if (!((quotient < exactBelow) & (r >= 0)))
            r = __fmod_long(a, b);
    return __or_sign(r, x);
}
PUBLISH2(fmod)
