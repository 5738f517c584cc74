// Reduction of an angle by multiples of pi.
#include "internal/maths.isph"

// __is_huge_angle reports whether x is beyond the reach of __minus_half_turns.
#define HUGE_ANGLE(V, T, withFMA, withoutFMA) \
    FUNCTION V bool __is_huge_angle(V T x) { return __builtin_abs(x) > (__have_fma ? withFMA : withoutFMA); }
BOTH(float, HUGE_ANGLE, 0x1p16f, 0x1p13f)
BOTH(double, HUGE_ANGLE, 0x1p40d, 0x1p21d)

// __minus_half_turns is x - n pi, for a multiple n of 1/2 (Cody and Waite). Without FMA,
// the leading parts of pi are so short that their products are exact. Every part is
// positive, which keeps the sign of a zero.
template <typename F> FUNCTION F __minus_half_turns(F x, F n) {
    if (__have_fma) {
        x = __builtin_fma(n, (F)-BY_PRECISION(3.1415925f, 3.141592653589793d), x);
        x = __builtin_fma(n, (F)-BY_PRECISION(1.5099579e-7f, 1.224646799147353e-16d), x);
        return FAST_MATHS ? x : __builtin_fma(n, (F)-BY_PRECISION(1.0780606e-14f, 2.165713347843828e-32d), x);
    }
    x -= n * BY_PRECISION(3.140625f, 3.1415926534682512d);
    x -= n * BY_PRECISION(0.0009675026f, 1.2154201012607932e-10d);
    x -= n * BY_PRECISION(1.5099067e-7f, 4.044532497422333e-21d);
    return FAST_MATHS ? x : x - n * BY_PRECISION(5.126688e-12f, 1.69568553207378e-31d);
}

// The binary digits of 1 / (2 pi), from 64 places before the point.
static const uniform uint32 __turns_per_radian[40] = {
    0x00000000, 0x00000000, 0x28be60db, 0x9391054a, 0x7f09d5f4, 0x7d4d3770, 0x36d8a566, 0x4f10e410,
    0x7f9458ea, 0xf7aef158, 0x6dc91b8e, 0x909374b8, 0x01924bba, 0x82746487, 0x3f877ac7, 0x2c4a69cf,
    0xba208d7d, 0x4baed121, 0x3a671c09, 0xad17df90, 0x4e64758e, 0x60d4ce7d, 0x272117e2, 0xef7e4a0e,
    0xc7fe25ff, 0xf7816603, 0xfbcbc462, 0xd6829b47, 0xdb4d9fb3, 0xc9f2c26d, 0xd3d18fd9, 0xa797fa8b,
    0x5d49eeb1, 0xfaf97c5e, 0xcf41ce7d, 0xe294a4ba, 0x9afed7ec, 0x47e35742, 0x1580cc11, 0xbf1edaea,
};

// __turns gives the fraction of |x| / (2 pi) as 128 bits (Payne and Hanek). Digits of
// 1 / (2 pi) that would only add whole turns are skipped, and the next 192 are used.
template <typename U> FUNCTION void __turns(U bits, U &high, U &low) {
    U mantissaLow = bits & 0xffffffffull, mantissaHigh = (bits >> 32 & 0xfffff) | 0x100000;
    U first = __builtin_max(bits >> 52 & 0x7ff, (U)1011) - 1011;
    U lowCarry = 0, highCarry = 0, previous = 0;
    high = low = 0;
    for (uniform int32 k = 5; k >= 0; k--) {
        U word = (first >> 5) + k;
        U pair = (U)__turns_per_radian[word] << 32 | __turns_per_radian[word + 1];
        U digits = pair << (first & 31) >> 32;
        U byLow = digits * mantissaLow + lowCarry;
        U sum = previous * mantissaHigh + (byLow & 0xffffffffull) + highCarry;
        lowCarry = byLow >> 32;
        highCarry = sum >> 32;
        previous = digits;
        low = low >> 32 | high << 32;
        high = high >> 32 | sum << 32;
    }
}

template <typename F, typename U, typename I> SLOW_PATH F __fold_double(F x, uniform int32 quarters) {
    U high, low;
    __turns(intbits(x), high, low);
    high += ((uniform uint64)quarters << 62) + (low >> 63); // low counts as signed
    U halves = (high + (1ull << 62)) >> 63;
    I rest = (I)(high - (halves << 63));

    F head = (F)rest;
    F tail = (F)(rest - (I)head) + (F)(I)low * 0x1p-64d;
    uniform F turn = 0x1.921fb54442d18p-62d, turnLow = 0x1.1a62633145c07p-116d; // 2 pi / 2^64
    F product = __upper_half(head) * __upper_half(turn);
    F r = product + (head * turnLow + tail * turn - __residual(product, head, (F)turn));

    r = halves != 0 ? -r : r;
    r = quarters == 0 ? __times_sign(r, x) : r;
    return isfinite(x) ? r : NAN;
}

// __fold_angle gives the angle in [-pi/2, pi/2] whose sine is that of a huge x,
// if quarters is 0, or is the cosine of x, if quarters is 1.
#define FOLD_ANGLE(V, T, name) \
    FUNCTION V T name(V T x, uniform int32 quarters) { \
        return (V T)__fold_double<V double, V uint64, V int64>(x, quarters); \
    }
WIDE_REALS(BOTH, FOLD_ANGLE, __fold_angle)
