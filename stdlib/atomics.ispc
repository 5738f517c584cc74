// Atomic operations. The lanes take their turns in order. When they share an address,
// their operands are combined first, so that memory sees one operation.
#include "internal/overloads.isph"

FUNCTION void memory_barrier() { __builtin_fence(); }

// Each operation OP has four parts:
//   APPLY_OP(old, x)   the new value in memory
//   ATOMIC_OP(p, x)    the same, done atomically, giving the old value
//   TOTAL_OP(x)        one operand with the effect of all the active lanes
//   SEEN_OP(old, x)    the value that each lane finds
#define APPLY_add(old, x) old + x
#define APPLY_subtract(old, x) old - x
#define APPLY_and(old, x) old & x
#define APPLY_or(old, x) old | x
#define APPLY_xor(old, x) old ^ x
#define APPLY_min __builtin_min
#define APPLY_max __builtin_max
#define APPLY_swap(old, x) x

#define ATOMIC_add __builtin_atomic_add
#define ATOMIC_subtract(p, x) __builtin_atomic_add(p, -x)
#define ATOMIC_and __builtin_atomic_and
#define ATOMIC_or __builtin_atomic_or
#define ATOMIC_xor __builtin_atomic_xor
#define ATOMIC_min __builtin_atomic_min
#define ATOMIC_max __builtin_atomic_max
#define ATOMIC_swap __builtin_atomic_swap

#define TOTAL_add reduce_add
#define TOTAL_subtract reduce_add
#define TOTAL_and __reduce_and
#define TOTAL_or __reduce_or
#define TOTAL_xor(x) __last_active(__seen_by_xor(0, x) ^ x)
#define TOTAL_min reduce_min
#define TOTAL_max reduce_max
#define TOTAL_swap __last_active

#define SEEN_add(old, x) old + exclusive_scan_add(x)
#define SEEN_subtract(old, x) old - exclusive_scan_add(x)
#define SEEN_and(old, x) old & exclusive_scan_and(x)
#define SEEN_or(old, x) old | exclusive_scan_or(x)
#define SEEN_xor(old, x) old ^ __seen_by_xor(0, x)
#define SEEN_min __seen_by_min
#define SEEN_max __seen_by_max
#define SEEN_swap __seen_by_swap

#define ATOMIC_TYPES(DEFINE, ...) WIDE_INTEGERS(DEFINE, __VA_ARGS__) WIDE_REALS(DEFINE, __VA_ARGS__)

// __lane_below is x from some lanes further down, or start where there are not that many.
template <typename T> FUNCTION T __lane_below(T x, uniform int32 distance, T start) {
    return __builtin_select(programIndex >= distance, __builtin_permute(x, programIndex - distance), start);
}

// A scan in logarithmic steps. Applying neutral changes nothing that old would not.
#define STEP(T, OP, neutral, distance) \
    if (distance < programCount) \
        below = APPLY_##OP(__lane_below(below, distance, (T)neutral), below);
#define SEEN_BY(T, OP, neutral) \
    FUNCTION T __seen_by_##OP(uniform T old, T x) { \
        T below = __lane_below(__builtin_select(ACTIVE, x, (T)neutral), 1, (T)old); \
        unmasked { \
            STEP(T, OP, neutral, 1) STEP(T, OP, neutral, 2) STEP(T, OP, neutral, 4) \
            STEP(T, OP, neutral, 8) STEP(T, OP, neutral, 16) STEP(T, OP, neutral, 32) \
        } \
        return below; \
    }
WIDE_INTEGERS(SEEN_BY, xor, 0)
ATOMIC_TYPES(SEEN_BY, min, old)
ATOMIC_TYPES(SEEN_BY, max, old)

// Each lane finds what the nearest active lane below it left.
template <typename T> FUNCTION T __seen_by_swap(uniform T old, T x) {
    int32 lane = __seen_by_max(-1, programIndex);
    return __builtin_select(lane < 0, (T)old, __builtin_permute(x, lane));
}

// TAKE_TURNS returns, in each active lane, what a call on uniform values gives in the turn of that lane.
// Unrolled, the turns of a full gang know their lanes, and need neither memory nor blends.
#define TAKE_TURNS(T, call) \
    T old = x; \
    _Pragma("unroll 8") foreach_active (lane) { \
        uniform T found = call; \
        unmasked { old = __builtin_insert(old, lane, found); } \
    } \
    return old;
#define LANE_ADDRESS(T, p) (uniform T *uniform)__lane_pointer(p, lane)

#define FOR_GANG(T, OP, name) \
    FUNCTION T name(uniform T *uniform p, T x) { \
        uniform T old = name(p, TOTAL_##OP(x)); \
        return SEEN_##OP(old, x); \
    } \
    FUNCTION T name(uniform T *varying p, T x) { \
        TAKE_TURNS(T, name(LANE_ADDRESS(T, p), __builtin_extract(x, lane))) \
    }

#define OPERATION(T, OP) \
    FUNCTION uniform T atomic_##OP##_global(uniform T *uniform p, uniform T x) { return ATOMIC_##OP(p, x); } \
    FUNCTION uniform T atomic_##OP##_local(uniform T *uniform p, uniform T x) { \
        uniform T old = *p; \
        *p = APPLY_##OP(old, x); \
        return old; \
    } \
    FOR_GANG(T, OP, atomic_##OP##_global) \
    FOR_GANG(T, OP, atomic_##OP##_local)
ATOMIC_TYPES(OPERATION, add)
ATOMIC_TYPES(OPERATION, subtract)
ATOMIC_TYPES(OPERATION, min)
ATOMIC_TYPES(OPERATION, max)
ATOMIC_TYPES(OPERATION, swap)
WIDE_INTEGERS(OPERATION, and)
WIDE_INTEGERS(OPERATION, or)
WIDE_INTEGERS(OPERATION, xor)

#define EXCHANGE_FOR_GANG(T, name, V, address) \
    FUNCTION T name(uniform T *V p, T expected, T x) { \
        TAKE_TURNS(T, name(address, __builtin_extract(expected, lane), __builtin_extract(x, lane))) \
    }

#define COMPARE_EXCHANGE(T, global, local) \
    FUNCTION uniform T global(uniform T *uniform p, uniform T expected, uniform T x) { \
        return __builtin_atomic_compare_swap(p, expected, x); \
    } \
    FUNCTION uniform T local(uniform T *uniform p, uniform T expected, uniform T x) { \
        uniform T old = *p; \
        if (old == expected) \
            *p = x; \
        return old; \
    } \
    EXCHANGE_FOR_GANG(T, global, uniform, p) \
    EXCHANGE_FOR_GANG(T, local, uniform, p) \
    EXCHANGE_FOR_GANG(T, global, varying, LANE_ADDRESS(T, p)) \
    EXCHANGE_FOR_GANG(T, local, varying, LANE_ADDRESS(T, p))
ATOMIC_TYPES(COMPARE_EXCHANGE, atomic_compare_exchange_global, atomic_compare_exchange_local)

// Pointers are exchanged as integers. P is the variability of the address, and V that of the values.
#define ON_POINTERS(P, V, scope) \
    FUNCTION void *V atomic_swap_##scope(void *uniform *P p, void *V x) { \
        return (void *V)atomic_swap_##scope((uniform uint64 *P)p, (V uint64)x); \
    } \
    FUNCTION void *V atomic_compare_exchange_##scope(void *uniform *P p, void *V expected, void *V x) { \
        return (void *V)atomic_compare_exchange_##scope((uniform uint64 *P)p, (V uint64)expected, (V uint64)x); \
    }
#define POINTER_ATOMICS(scope) \
    ON_POINTERS(uniform, uniform, scope) ON_POINTERS(uniform, varying, scope) ON_POINTERS(varying, varying, scope)
POINTER_ATOMICS(global)
POINTER_ATOMICS(local)
