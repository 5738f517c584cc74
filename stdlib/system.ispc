// The machine, and hints to the optimizer.
#include "internal/overloads.isph"

FUNCTION uniform int64 clock() { return __builtin_clock(); }
FUNCTION void assume(uniform bool c) { __builtin_assume(c); }
