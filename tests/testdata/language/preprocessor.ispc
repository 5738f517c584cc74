// Macros, conditionals and what is predefined.
#include "preprocessor.isph"
#include "preprocessor.isph"

#define TWICE(v) ((v) + (v))
#define JOIN(a, b) a##b
#define APPLY(f, ...) f(__VA_ARGS__)
#define TEXT(v) #v
#define LAST 3

// want 2 6 10
EACH(nested_arguments) { return TWICE(TWICE(x) + 1); }

// want 16 17
EACH(pasting) {
    int JOIN(to, tal) = JOIN(0x, 10);
    return total + x;
}

// want 1 1 2 3 3
EACH(variadic) { return APPLY(clamp, x, 1, LAST); }

// prints "a + \"b\"\n"
ONCE(stringizing) { print(TEXT(a   +   "b") "\n"); }

// want 0 1 2
ONCE(macro_after_ellipsis) {
    foreach (i = 0 ...LAST)
        out[i] = i;
}

#if defined(ISPC) && ISPC_MAJOR_VERSION >= 1 && (1 << 4) == 0x10 && !UNDEFINED
#define CHOSEN 1
#elif 1 / 0
#define CHOSEN 2
#else
#error not reached
#endif

#undef LAST
#ifndef LAST
#define LAST 40
#endif

// want 1 40 1 64 2147483647
ONCE(conditions) {
    out[0] = CHOSEN;
    out[1] = LAST;
    out[2] = TARGET_WIDTH == programCount ? 1 : 0;
    out[3] = ISPC_POINTER_SIZE;
    out[4] = INT32_MAX;
}

// want 7 8
EACH(included_once) { return from_header(x); }

// want 5 6
EACH(no_endless_expansion) {
    int self = x;
#define self (self + 5)
    return self;
#undef self
}
