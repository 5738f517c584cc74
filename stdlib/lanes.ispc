// Moving values between lanes. These functions read inactive lanes too.
#include "internal/overloads.isph"

template <typename T> FUNCTION T __shift(T x, uniform int32 offset) {
    int32 lane = programIndex + offset;
    return __builtin_select((uint32)lane < (uint32)programCount, __builtin_permute(x, lane), (T)0);
}

template <typename T> FUNCTION T __shuffle_two(T x, T y, int32 lane) {
    return __builtin_select((lane & programCount) == 0, __builtin_permute(x, lane), __builtin_permute(y, lane));
}

#define MOVES(T, unused) \
    FUNCTION uniform T extract(T x, uniform int32 lane) { return __builtin_extract(x, lane); } \
    FUNCTION T insert(T x, uniform int32 lane, uniform T y) { return __builtin_insert(x, lane, y); } \
    FUNCTION T broadcast(T x, uniform int32 lane) { return __builtin_extract(x, lane); } \
    FUNCTION T rotate(T x, uniform int32 offset) { return __builtin_permute(x, programIndex + offset); } \
    FUNCTION T shift(T x, uniform int32 offset) { return __shift(x, offset); } \
    FUNCTION T shuffle(T x, int32 lane) { return __builtin_permute(x, lane); } \
    FUNCTION T shuffle(T x, T y, int32 lane) { return __shuffle_two(x, y, lane); }
NUMBERS(MOVES, _)

FUNCTION uniform bool extract(bool x, uniform int32 lane) { return (__builtin_bits(x) >> lane & 1) != 0; }
FUNCTION bool insert(bool x, uniform int32 lane, uniform bool y) {
    return __builtin_select(programIndex == lane, (varying bool)y, x);
}
