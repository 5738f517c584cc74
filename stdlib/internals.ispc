// Names from the inside of ispc's library that programs call, though its manual omits them.
#include "internal/overloads.isph"

#define MASK_TEST(T, Result, name, builtin) FUNCTION uniform Result name(T mask) { return builtin(mask != 0); }
#define ON_MASKS(...) MASK_TEST(bool, __VA_ARGS__) INTEGERS(MASK_TEST, __VA_ARGS__)
ON_MASKS(uint64, __movmsk, __builtin_bits)
ON_MASKS(bool, __any, __builtin_any)
ON_MASKS(bool, __all, __builtin_all)
ON_MASKS(bool, __none, !__builtin_any)

#define TYPED_UNARY(V, T, name) UNARY(V, T, __##name##_##V##_##T, name)
#define TYPED_BINARY(V, T, name) BINARY(V, T, __##name##_##V##_##T, name)
WIDE_REALS(BOTH, TYPED_UNARY, sqrt)
WIDE_REALS(BOTH, TYPED_UNARY, rsqrt)
WIDE_REALS(BOTH, TYPED_UNARY, rcp)
WIDE_REALS(BOTH, TYPED_UNARY, floor)
WIDE_REALS(BOTH, TYPED_UNARY, ceil)
WIDE_REALS(BOTH, TYPED_UNARY, round)
WIDE_REALS(BOTH, TYPED_BINARY, min)
WIDE_REALS(BOTH, TYPED_BINARY, max)
WIDE_INTEGERS(BOTH, TYPED_BINARY, min)
WIDE_INTEGERS(BOTH, TYPED_BINARY, max)
