// The machine, and hints to the optimizer.
#include "internal/overloads.isph"

FUNCTION uniform int64 clock() { return __builtin_clock(); }
FUNCTION uniform int32 num_cores() { return __builtin_cores(); }
FUNCTION void fastmath() { __builtin_flush_denormals(); }
FUNCTION void assume(uniform bool c) { __builtin_assume(c); }
