// Saturating arithmetic, averages and packed dot products.
#include "internal/overloads.isph"

INTEGERS(BOTH, BINARY, saturating_add, __builtin_add_sat)
INTEGERS(BOTH, BINARY, saturating_sub, __builtin_sub_sat)

// Only a divisor of -1 can overflow.
template <typename T> FUNCTION T __signed_quotient(T x, T y) {
    T quotient = x / __builtin_select(y == -1, (T)1, y);
    return __builtin_select(y == -1, __builtin_sub_sat((T)0, x), quotient);
}
#define QUOTIENT(x, y) x / y
SIGNED_INTEGERS(BOTH, BINARY, saturating_div, __signed_quotient)
UNSIGNED_INTEGERS(BOTH, BINARY, saturating_div, QUOTIENT)

#define WIDENED_PRODUCT(V, T, Wide, lowest, highest) \
    FUNCTION V T saturating_mul(V T x, V T y) { \
        return (V T)__clamp((V Wide)x * (V Wide)y, (V Wide)(lowest), (V Wide)(highest)); \
    }
BOTH(int8, WIDENED_PRODUCT, int16, -0x80, 0x7f)
BOTH(uint8, WIDENED_PRODUCT, uint16, 0, 0xff)
BOTH(int16, WIDENED_PRODUCT, int32, -0x8000, 0x7fff)
BOTH(uint16, WIDENED_PRODUCT, uint32, 0, 0xffff)
BOTH(int32, WIDENED_PRODUCT, int64, -0x80000000ll, 0x7fffffff)
BOTH(uint32, WIDENED_PRODUCT, uint64, 0, 0xffffffffull)

// A product that fits in 64 bits has a factor that fits in 32.
template <typename U> FUNCTION U __unsigned_product(U x, U y) {
    U small = __builtin_min(x, y), large = __builtin_max(x, y);
    U low = (small & 0xffffffffull) * (large & 0xffffffffull);
    U high = (small & 0xffffffffull) * (large >> 32) + (low >> 32);
    return __builtin_select((small | high) >> 32 != 0, (U)-1, high << 32 | (low & 0xffffffffull));
}
BOTH(uint64, BINARY, saturating_mul, __unsigned_product)

#define SIGNED_PRODUCT(V, T, U) \
    FUNCTION V T saturating_mul(V T x, V T y) { \
        V U negative = (V U)(x ^ y) >> 63; \
        V U magnitude = __unsigned_product((V U)__builtin_abs(x), (V U)__builtin_abs(y)); \
        magnitude = __builtin_min(magnitude, 0x7fffffffffffffffull + negative); \
        return (V T)((magnitude ^ -negative) + negative); \
    }
BOTH(int64, SIGNED_PRODUCT, uint64)

#define AVERAGES(T, Wide) \
    FUNCTION T avg_up(T x, T y) { return (T)(((Wide)x + (Wide)y + (Wide)1) / (Wide)2); } \
    FUNCTION T avg_down(T x, T y) { return (T)(((Wide)x + (Wide)y) / (Wide)2); }
AVERAGES(int8, int16)
AVERAGES(uint8, uint16)
AVERAGES(int16, int32)
AVERAGES(uint16, uint32)

// FIELD is part k of x, which is extended with its sign if T is int32.
#define FIELD(T, x, bits, k) ((T)(x << (32 - bits * (k + 1))) >> (32 - bits))
#define TERM(Sum, A, B, bits, k) ((Sum)FIELD(A, a, bits, k) * (Sum)FIELD(B, b, bits, k))

#define DOT4(name, Sum, A, B) \
    FUNCTION Sum name(uint32 a, uint32 b, Sum sum) { \
        return sum + TERM(Sum, A, B, 8, 0) + TERM(Sum, A, B, 8, 1) + TERM(Sum, A, B, 8, 2) + TERM(Sum, A, B, 8, 3); \
    } \
    FUNCTION Sum name##_sat(uint32 a, uint32 b, Sum sum) { return __builtin_add_sat(sum, name(a, b, (Sum)0)); }
DOT4(dot4add_u8i8packed, int32, uint32, int32)
DOT4(dot4add_u8u8packed, uint32, uint32, uint32)
DOT4(dot4add_i8i8packed, int32, int32, int32)

// Terms of opposite signs cannot overflow together, and terms of one sign saturate in turn.
FUNCTION int32 __add_two_saturating(int32 sum, int32 x, int32 y) {
    int32 joined = y & (x ^ y) >> 31;
    return __builtin_add_sat(__builtin_add_sat(sum, x + joined), y - joined);
}

FUNCTION uint32 __add_two_saturating(uint32 sum, uint32 x, uint32 y) {
    return __builtin_add_sat(__builtin_add_sat(sum, x), y);
}

#define DOT2(name, Sum, A, B) \
    FUNCTION Sum name(uint32 a, uint32 b, Sum sum) { return sum + TERM(Sum, A, B, 16, 0) + TERM(Sum, A, B, 16, 1); } \
    FUNCTION Sum name##_sat(uint32 a, uint32 b, Sum sum) { \
        return __add_two_saturating(sum, TERM(Sum, A, B, 16, 0), TERM(Sum, A, B, 16, 1)); \
    }
DOT2(dot2add_u16i16packed, int32, uint32, int32)
DOT2(dot2add_u16u16packed, uint32, uint32, uint32)
DOT2(dot2add_i16i16packed, int32, int32, int32)
