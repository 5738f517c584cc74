// Literals, conversions and operators on each scalar type.

// want 15 15 2048 3145728 3221225472 6442450944 0.75 1234 1500
ONCE(literals) {
    out[0] = 0xf;
    out[1] = 0b1111;
    out[2] = 2k;
    out[3] = 3M;
    out[4] = 3Gu;
    out[5] = 6GuLL;
    out[6] = 0x1.8p-1;
    out[7] = 1.234d+3;
    out[8] = 15e2f;
}

// want 200 44 144
EACH(bytes_are_not_promoted) {
    uint8 a = 200, b = 100 * x;
    return a + b;
}

// want 4294967295 0 1
EACH(unsigned_outranks_signed) { return (x - 1) + 0u; }

// want 16777216 16777216 16777218
EACH(float_outranks_int) { return (16777216 + x) + 0.0f; }

// want -2 -1 -1 0 0 0 1 1 2
EACH(division_truncates) { return (x - 4) / 2; }

// want -1 0 -2 -1 0 1 2 0
EACH(remainder_takes_the_sign_of_the_dividend) { return (x - 4) % 3; }

// want -8 -4 -2 -1 -1
EACH(signed_shift) { return -8 >> x; }

// want 2147483648 1073741824 536870912
EACH(unsigned_shift) { return 0x80000000u >> x; }

// want -1 0 0 0 1
EACH(float_to_int_truncates) { return (int)((x - 2) * 0.75f); }

// want 3000000000 3000000256
EACH(float_to_large_unsigned) { return (uint32)(3e9f + 256 * x); }

// want 18446744073709551615 0 1
EACH(unsigned_64_to_double) { return (uint64)(int64)(x - 1); }

// want 126 127 -128 -127
EACH(narrowing_wraps) { return (int8)(x + 126); }

// want 1 0 1 1
EACH(anything_but_zero_is_true) {
    bool b = (x - 1) * 0.25f;
    return b ? 1 : 0;
}

// want 2048 2048 2050 2052 2052
EACH(half_rounds_to_even) { return (float16)(2048 + x); }

// want 0.25 1.75 3.25
EACH(half_arithmetic) {
    float16 h = x;
    return h * 1.5f16 + 0.25f16;
}

// want 2 6 10
EACH(compound_assignment_converts_its_operand_first) {
    int v = 2 * x + 1;
    v *= 2.25f;
    return v;
}

// want 20 130 240
EACH(increments_and_commas) {
    int a = x, before = a++, after = (++a, a);
    return 100 * before + 10 * after;
}

// want 0 0 0 1
EACH(not_a_number_compares_false) {
    float nan = floatbits(0x7fc00000u + x);
    return (x == 0 ? nan == nan : x == 1 ? nan < 1 : x == 2 ? nan >= 1 : !(nan <= 1)) ? 1 : 0;
}

enum Colour { RED, GREEN = 5, BLUE };
typedef Colour Paint;

// want 0 5 6
EACH(enumerators) {
    Paint p = x == 0 ? RED : x == 1 ? GREEN : BLUE;
    return (int)p;
}

// want 1 2 8 1 12
ONCE(sizes) {
    uniform int16 six[6];
    out[0] = sizeof(uniform int8);
    out[1] = sizeof(uniform float16);
    out[2] = sizeof(uniform double);
    out[3] = sizeof(varying int) / (4 * programCount);
    out[4] = sizeof(six);
}

// want 21 43 65
EACH(initializer_sees_the_outer_name) {
    int<2> size = {x + 1, 10};
    int total = 0;
    {
        int x = 2 * x + 1, twice = x + 1;
        const int size = size.y * twice;
        void *uniform self = &self;
        total = self == &self ? size + x : -1;
    }
    return total;
}
