// Blocks of memory, packed and streaming accesses, and prefetches.
#include "internal/overloads.isph"

#define COPY(Count, name) \
    FUNCTION void name(void *uniform to, const void *uniform from, uniform Count bytes) { \
        __builtin_move(to, from, bytes); \
    } \
    FUNCTION void name(void *varying to, const void *varying from, Count bytes) { \
        foreach_active (lane) \
            __builtin_move(__lane_pointer(to, lane), __lane_pointer(from, lane), __builtin_extract(bytes, lane)); \
    }
COPY(int32, memcpy)
COPY(int64, memcpy64)
COPY(int32, memmove)
COPY(int64, memmove64)

#define FILL(Count, name) \
    FUNCTION void name(void *uniform to, uniform int8 x, uniform Count bytes) { __builtin_fill(to, x, bytes); } \
    FUNCTION void name(void *varying to, int8 x, Count bytes) { \
        foreach_active (lane) \
            __builtin_fill(__lane_pointer(to, lane), __builtin_extract(x, lane), __builtin_extract(bytes, lane)); \
    }
FILL(int32, memset)
FILL(int64, memset64)

FUNCTION void *uniform __lane_pointer(const void *varying p, uniform int32 lane) {
    return (void *uniform)__builtin_extract((varying uint64)p, lane);
}

#define PACKED_STORE(T, name) \
    FUNCTION uniform int32 name(uniform T a[], T x) { \
        __builtin_packed_store(a, x); \
        return popcnt(ACTIVE); \
    }
NUMBERS(PACKED_STORE, packed_store_active)
NUMBERS(PACKED_STORE, packed_store_active2)

#define PACKED_STORE_IF(T) \
    FUNCTION uniform int32 packed_store_active(bool wanted, uniform T a[], T x) { \
        if (wanted) \
            __builtin_packed_store(a, x); \
        return popcnt(wanted); \
    }
PACKED_STORE_IF(int32)
PACKED_STORE_IF(int64)

#define PACKED_LOAD(T, name) \
    FUNCTION uniform int32 name(const uniform T a[], varying T *uniform x) { \
        *x = __builtin_packed_load<varying T>(a); \
        return popcnt(ACTIVE); \
    }
NUMBERS(PACKED_LOAD, packed_load_active)

#define STREAMING_STORE(V, T, name) FUNCTION void name(uniform T a[], V T x) { __builtin_stream_store(a, x); }
#define STREAMING_LOAD(T, V, name) FUNCTION V T name(const uniform T a[]) { return __builtin_stream_load<V T>(a); }
NUMBERS(BOTH, STREAMING_STORE, streaming_store)
NUMBERS(STREAMING_LOAD, varying, streaming_load)
NUMBERS(STREAMING_LOAD, uniform, streaming_load_uniform)

// A prefetch cannot fault, so the mask is not worth testing.
#define PREFETCH(name, write, locality) \
    FUNCTION void name(const void *uniform p) { __builtin_prefetch(p, write, locality); } \
    FUNCTION void name(const void *varying p) { \
        for (uniform int32 lane = 0; lane < programCount; lane++) \
            name(__lane_pointer(p, lane)); \
    }
// The size of the datum only matters to Intel's GPUs.
#define READ_PREFETCH(name, locality) \
    PREFETCH(name, 0, locality) \
    FUNCTION void name(const void *uniform p, uniform int8 size) { name(p); } \
    FUNCTION void name(const void *varying p, uniform int8 size) { name(p); }
READ_PREFETCH(prefetch_l1, 3)
READ_PREFETCH(prefetch_l2, 2)
READ_PREFETCH(prefetch_l3, 1)
READ_PREFETCH(prefetch_nt, 0)
PREFETCH(prefetchw_l1, 1, 3)
PREFETCH(prefetchw_l2, 1, 2)
PREFETCH(prefetchw_l3, 1, 1)
