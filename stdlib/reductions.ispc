// Reductions and scans over the active lanes.
#include "internal/overloads.isph"

FUNCTION uniform bool any(bool x) { return __builtin_any(x & ACTIVE); }
FUNCTION uniform bool all(bool x) { return __builtin_all(x | !ACTIVE); }
FUNCTION uniform bool none(bool x) { return !any(x); }

// The builtins see every lane, so the inactive ones get the operation's identity.
#define REDUCTION(T, name, builtin, identity) \
    FUNCTION uniform T name(T x) { return builtin(__builtin_select(ACTIVE, x, (T)(identity))); }
#define SCAN(T, name, builtin, identity) \
    FUNCTION T name(T x) { return builtin(__builtin_select(ACTIVE, x, (T)(identity))); }

// Processors have an instruction for the widened sum of bytes.
#define SUM_OF_BYTES(x) (uniform uint8)__builtin_reduce_add((uint16)(uint8)x)
REDUCTION(int8, reduce_add, SUM_OF_BYTES, 0)
REDUCTION(uint8, reduce_add, SUM_OF_BYTES, 0)
REDUCTION(int16, reduce_add, __builtin_reduce_add, 0)
REDUCTION(uint16, reduce_add, __builtin_reduce_add, 0)
WIDE_INTEGERS(REDUCTION, reduce_add, __builtin_reduce_add, 0)
REALS(REDUCTION, reduce_add, __builtin_reduce_add, 0)
WIDE_INTEGERS(REDUCTION, __reduce_and, __builtin_reduce_and, -1)
WIDE_INTEGERS(REDUCTION, __reduce_or, __builtin_reduce_or, 0)

#define LARGEST_SIGNED(T) (~0ull >> (65 - 8 * sizeof(uniform T)))
#define EXTREMES(T, lowest, highest) \
    REDUCTION(T, reduce_min, __builtin_reduce_min, highest) REDUCTION(T, reduce_max, __builtin_reduce_max, lowest)
#define SIGNED_EXTREMES(T, unused) EXTREMES(T, ~LARGEST_SIGNED(T), LARGEST_SIGNED(T))
SIGNED_INTEGERS(SIGNED_EXTREMES, _)
UNSIGNED_INTEGERS(EXTREMES, 0, -1)
REALS(EXTREMES, -floatbits(0x7f800000), floatbits(0x7f800000))

NUMBERS(SCAN, exclusive_scan_add, __builtin_scan_add, 0)
INTEGERS(SCAN, exclusive_scan_and, __builtin_scan_and, -1)
INTEGERS(SCAN, exclusive_scan_or, __builtin_scan_or, 0)

template <typename T> FUNCTION uniform T __first_active(T x) {
    return __builtin_extract(x, (uniform int32)__builtin_ctz(lanemask()));
}

template <typename T> FUNCTION uniform T __last_active(T x) {
    return __builtin_extract(x, 63 - (uniform int32)__builtin_clz(lanemask()));
}

#define REDUCE_EQUAL(T, name) \
    FUNCTION uniform bool name(T x) { return __builtin_any(ACTIVE) & all(x == __first_active(x)); } \
    FUNCTION uniform bool name(T x, uniform T *uniform same) { \
        uniform bool equal = name(x); \
        if (equal) \
            *same = __first_active(x); \
        return equal; \
    }
NUMBERS(REDUCE_EQUAL, reduce_equal)
