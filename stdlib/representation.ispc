// The parts of a floating-point number: its bits, class, sign and exponent.
#include "internal/maths.isph"

#define REINTERPRET(V, From, To, name) FUNCTION V To name(V From x) { return __builtin_bitcast<V To>(x); }
BOTH(float16, REINTERPRET, uint16, intbits)
BOTH(float, REINTERPRET, uint32, intbits)
BOTH(double, REINTERPRET, uint64, intbits)
BOTH(uint16, REINTERPRET, float16, float16bits)
BOTH(int16, REINTERPRET, float16, float16bits)
BOTH(uint32, REINTERPRET, float, floatbits)
BOTH(int32, REINTERPRET, float, floatbits)
BOTH(uint64, REINTERPRET, double, doublebits)

#define CLASSIFY(V, T, Bits, sign, infinity) \
    FUNCTION V Bits signbits(V T x) { return intbits(x) & (uniform Bits)sign; } \
    FUNCTION V bool isnan(V T x) { return x != x; } \
    FUNCTION V bool isinf(V T x) { return __builtin_abs(x) == __builtin_bitcast<uniform T>((uniform Bits)infinity); } \
    FUNCTION V bool isfinite(V T x) { return __builtin_abs(x) < __builtin_bitcast<uniform T>((uniform Bits)infinity); }
BOTH(float16, CLASSIFY, uint16, 0x8000, 0x7c00)
BOTH(float, CLASSIFY, uint32, 0x80000000u, 0x7f800000)
BOTH(double, CLASSIFY, uint64, 0x8000000000000000ull, 0x7ff0000000000000ull)

// __times_sign is x, negated if the sign bit of y is set.
template <typename F> FUNCTION F __times_sign(F x, F y) { return __builtin_bitcast<F>(intbits(x) ^ signbits(y)); }

// __or_sign is x, made negative if the sign bit of y is set.
template <typename F> FUNCTION F __or_sign(F x, F y) { return __builtin_bitcast<F>(intbits(x) | signbits(y)); }

// __power_of_two is 2^n, given n + EXPONENT_ROUNDER for an n in the normal range.
template <typename F> FUNCTION F __power_of_two(F rounded) {
    return __builtin_bitcast<F>(intbits(rounded) << FRACTION_BITS);
}

// __scale is x 2^n, for x near 1 and an integer n up to twice the normal range. It rounds once.
template <typename F> FUNCTION F __scale(F x, F n) {
    F half = n * REAL(0.5f) + EXPONENT_ROUNDER;
    F rest = n - (half - EXPONENT_ROUNDER);
    return x * __power_of_two(half) * __power_of_two(rest + EXPONENT_ROUNDER);
}

// __add_to_exponent is x 2^n, given n + ROUNDER, if both x and that are normal.
template <typename F> FUNCTION F __add_to_exponent(F x, F rounded) {
    return __builtin_bitcast<F>(intbits(x) + (intbits(rounded) << FRACTION_BITS));
}

// __times_min_normal is x MIN_NORMAL, for x in [0, 4). Processors are slow to underflow,
// so the bits come from a normal sum, which has the spacing of subnormals.
template <typename F> FUNCTION F __times_min_normal(F x) {
    return __builtin_bitcast<F>(intbits(__builtin_max(x + 1, x + x)) - intbits(REAL(1)));
}

// A positive normal x is __mantissa(x, low) 2^__exponent(x, low), with the mantissa in [low, 2 low).
template <typename F, typename Uniform> FUNCTION F __mantissa(F x, Uniform low) {
    return __builtin_bitcast<F>(((intbits(x) - intbits(low)) & (intbits(MIN_NORMAL) - 1)) + intbits(low));
}

// The forms for double avoid signed 64-bit operations, which most vector units lack.
#define EXPONENT(V) \
    FUNCTION V float __exponent(V float x, uniform float low) { return (V int32)(intbits(x) - intbits(low)) >> 23; } \
    FUNCTION V double __exponent(V double x, uniform double low) { \
        V uint64 biased = (intbits(x) + (intbits(1.0d) - intbits(low))) >> 52; \
        return doublebits(biased | intbits(0x1p52d)) - (0x1p52d + 1023); \
    } \
    FUNCTION V bool __not_positive_normal(V float x) { return (V int32)(intbits(x) + 0x7f800000) > -0x01000001; } \
    FUNCTION V bool __not_positive_normal(V double x) { return !((x >= 0x1p-1022d) & (x <= 0x1.fffffffffffffp1023d)); }
EXPONENT(uniform)
EXPONENT(varying)

// __split gives the mantissa and exponent of any positive finite x, subnormals included.
template <typename F, typename Uniform> FUNCTION F __split(F x, Uniform low, F &exponent) {
    F normal = x < MIN_NORMAL ? x * REAL(0x1p60f) : x;
    exponent = __exponent(normal, low) - (x < MIN_NORMAL ? REAL(60) : REAL(0));
    return __mantissa(normal, low);
}

// __frexp_any is frexp of any x, with the exponent as a real.
template <typename F> FUNCTION F __frexp_any(F x, F &exponent) {
    F a = __builtin_abs(x), mantissa = __split(a, REAL(0.5f), exponent);
    if ((a == 0) | !isfinite(a)) {
        mantissa = a;
        exponent = 0;
    }
    return __or_sign(mantissa, x);
}

template <typename F, typename Int> FUNCTION F __frexp(F x, Int &exponent) {
    F mantissa = __builtin_bitcast<F>((intbits(x) & ~intbits(INFINITY)) | intbits(REAL(0.5f)));
    exponent = (Int)(intbits(__builtin_abs(x)) >> FRACTION_BITS) - ((uniform int32)MAX_EXPONENT - 1);
    cif (__not_positive_normal(__builtin_abs(x))) {
        F n;
        mantissa = __frexp_any(x, n);
        exponent = (Int)n;
    }
    return mantissa;
}

template <typename F> SLOW_PATH F __ldexp_extreme(F x, F n) {
    F exponent;
    F mantissa = __frexp_any(x, exponent);
    uniform F limit = 2 * MAX_EXPONENT - 4;
    return __scale(mantissa, __clamp(exponent + n, (F)-limit, (F)limit));
}

template <typename Bits, typename F, typename Int> FUNCTION F __ldexp(F x, Int n) {
    uniform int32 bias = (uniform int32)MAX_EXPONENT;
    F y = x * __builtin_bitcast<F>(((Bits)n + bias) << FRACTION_BITS);
    if (!FAST_MATHS)
        if ((n <= -bias) | (n > bias))
            y = __ldexp_extreme(x, (F)n);
    return y;
}

#define SCALING(V, T, Working, Bits) \
    FUNCTION V T ldexp(V T x, V int32 n) { return (V T)__ldexp<V Bits>((V Working)x, n); } \
    FUNCTION V T frexp(V T x, V int32 *uniform exponent) { return (V T)__frexp((V Working)x, *exponent); }
BOTH(float16, SCALING, float, uint32)
BOTH(float, SCALING, float, uint32)
BOTH(double, SCALING, double, uint64)

// __upper_half keeps so few bits of x that the product of two such numbers is exact.
template <typename F> FUNCTION F __upper_half(F x) {
    uniform int32 dropped = FRACTION_BITS / 2 + 1;
    return __builtin_bitcast<F>(intbits(x) >> dropped << dropped);
}

// __short_residual is __residual for an a that is its own upper half.
template <typename F> FUNCTION F __short_residual(F c, F a, F b) {
    if (__have_fma)
        return __builtin_fma(-a, b, c);
    return c - a * __upper_half(b) - a * (b - __upper_half(b));
}

// __residual is c - a b for a c near a b, without the rounding error of the product.
template <typename F> FUNCTION F __residual(F c, F a, F b) {
    if (__have_fma)
        return __builtin_fma(-a, b, c);
    return __short_residual(__short_residual(c, __upper_half(a), b), a - __upper_half(a), b);
}
