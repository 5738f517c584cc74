// Counting bits, and bools as bits.
#include "internal/overloads.isph"

WIDE_INTEGERS(BOTH, UNARY, count_leading_zeros, __builtin_clz)
WIDE_INTEGERS(BOTH, UNARY, count_trailing_zeros, __builtin_ctz)

#define POPCNT(V, T, name) FUNCTION V int32 name(V T x) { return (V int32)__builtin_popcount(x); }
BOTH(int32, POPCNT, popcnt)
BOTH(int64, POPCNT, popcnt)
FUNCTION uniform int32 popcnt(bool x) { return (uniform int32)__builtin_popcount(packmask(x)); }

#define SIGN_EXTEND(V, T, name) FUNCTION V int32 name(V T x) { return -(V int32)x; }
BOTH(bool, SIGN_EXTEND, sign_extend)

FUNCTION uniform uint64 lanemask() { return __builtin_bits(ACTIVE); }
FUNCTION uniform uint64 packmask(bool x) { return __builtin_bits(x & ACTIVE); }
