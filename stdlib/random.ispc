// Random numbers: L'Ecuyer's combined Tausworthe generator LFSR113, and the processor's own.
#include "internal/overloads.isph"

struct RNGState {
    uint32 z1, z2, z3, z4;
};

// TAUSWORTHE advances a generator of degree k and middle term q by s steps.
#define TAUSWORTHE(z, k, q, s) (((z & ~0u << (32 - k)) << s) ^ ((z << q ^ z) >> (k - s)))

// __unit_float is a float in [0, 1), from the low 23 bits.
#define GENERATOR(V) \
    FUNCTION V float __unit_float(V uint32 bits) { return floatbits(bits & 0x7fffff | 0x3f800000) - 1; } \
    FUNCTION void seed_rng(V RNGState *uniform state, V uint32 seed) { \
        V uint32 rotated = seed << 16 | seed >> 16; \
        state->z1 = seed; \
        state->z2 = seed ^ 0xbeeff00du; \
        state->z3 = rotated; \
        state->z4 = (rotated & 0x00ff00ff) << 8 | (rotated >> 8 & 0x00ff00ff); \
    } \
    FUNCTION V uint32 random(V RNGState *uniform state) { \
        state->z1 = TAUSWORTHE(state->z1, 31, 6, 18); \
        state->z2 = TAUSWORTHE(state->z2, 29, 2, 2); \
        state->z3 = TAUSWORTHE(state->z3, 28, 13, 7); \
        state->z4 = TAUSWORTHE(state->z4, 25, 3, 13); \
        return state->z1 ^ state->z2 ^ state->z3 ^ state->z4; \
    } \
    FUNCTION V float frandom(V RNGState *uniform state) { return __unit_float(random(state)); }
GENERATOR(uniform)
GENERATOR(varying)

// Each rdrand leaves its destination alone when it fails.
#define RDRAND(T, Bits, bytes, convert) \
    FUNCTION uniform bool rdrand(uniform T *uniform p) { \
        uniform Bits bits; \
        if (__have_native_rand) \
            if (__builtin_random(&bits, bytes)) { \
                *p = convert(bits); \
                return true; \
            } \
        return false; \
    } \
    FUNCTION bool rdrand(uniform T *varying p) { \
        bool done = false; \
        foreach_active (lane) \
            done = rdrand((uniform T *uniform)__lane_pointer(p, lane)); \
        return done; \
    } \
    FUNCTION bool rdrand(varying T *uniform p) { return rdrand((uniform T *uniform)p + programIndex); }
RDRAND(int16, int16, 2, )
RDRAND(int32, int32, 4, )
RDRAND(int64, int64, 8, )
RDRAND(float, uint32, 4, __unit_float)
