// Functions of one lane's values.

// want 1 1 2 2
EACH(clamp_int) { return clamp(x, 1, 2); }

// want 0 1 2 2
EACH(unsigned_min) { return min((uint32)x - 1, 1u) + (x == 0 ? -1 : 1); }

// want 255 2 2 2
EACH(unsigned_max) { return max((uint8)(x - 1), (uint8)2); }

// want 2 1 0 1
EACH(abs_types) { return abs((int8)(x - 2)) * abs((int64)-1) * abs((float16)-1); }

// want 5 5 5 5
EACH(clamp_nan_gives_low) { return clamp(sqrt(-1.0f - x), 5.0f, 6.0f); }

// want -2 0 0 2
EACH(round_to_even) { return round(x - 1.5f) + 0; }

// want -2 -1 0 1
EACH(floor_double) { return floor(x - 1.5d); }

// want -1 0 1 2
EACH(ceil_half) { return ceil((float16)(x - 1.5f)) + 0; }

// want -1 0 0 1
EACH(trunc_float) { return trunc(x - 1.5f) + 0; }

// want 4 2 1 4
EACH(classes) {
    float f = x == 1 ? 1 / (x - 1.0f) : x == 2 ? sqrt(-1.0f * x) : x;
    return (int)isnan(f) + 2 * (int)isinf((double)f) + 4 * (int)isfinite((float16)f);
}

// want 1 1 0 0
EACH(sign_bits) { return signbits(x - 1.5d) >> 63; }

// want 1 2 4 8
EACH(from_bits) { return floatbits(intbits(1.0f) + (x << 23)); }

// want 7 1 9 3
EACH(selects) { return select(and(x != 1, or(x == 0, x == 2)), x + 7, x); }

// want 0 2 2 4
EACH(population) { return popcnt((int64)x << 40 | x); }

// want 32 31 30 30
EACH(leading_zeros) { return count_leading_zeros(x); }

// want 64 40 41 40
EACH(trailing_zeros) { return count_trailing_zeros((uint64)x << 40); }

// want 0 -1 0 -1
EACH(sign_extension) { return sign_extend((x & 1) != 0); }

// want 1 1 1 1
EACH(reciprocals) {
    float f = 0.3f + x;
    return abs(rcp(f) * f - 1) < 5e-7 && abs(rsqrt(f) * sqrt(f) - 1) < 6e-7 && abs(rcp_fast(f) * f - 1) < 1e-3 &&
           abs(rsqrt_fast(f) * sqrt(f) - 1) < 1e-3 && abs(rsqrt((double)f) * sqrt((double)f) - 1) < 1e-15d;
}

template <typename F> bool keeps_ends(F zero) {
    F infinity = 1 / zero;
    return rcp(zero) == infinity && rcp(-zero) == -infinity && rcp(infinity) == 0 && rsqrt(zero) == infinity &&
           rsqrt(infinity) == 0 && isnan(rsqrt(zero - 1));
}

// want 1 1 1 1
EACH(reciprocals_of_zero_and_infinity) { return keeps_ends((float)(x >> 2)) && keeps_ends((double)(x >> 2)); }

// want 0 1 2 3
EACH(exact_cube_roots) { return cbrt((float)(x * x * x)); }

// want 1 10 100 1000
EACH(half_maths) { return pow((float16)10, (float16)x); }

// want 1 1 1 1
EACH(sine_with_cosine) {
    float s, c;
    sincos((float)x, &s, &c);
    return abs(s - sin((float)x)) < 2e-7 && abs(c - cos((float)x)) < 2e-7;
}

// want 125 126 127 127
EACH(saturating_sum) { return saturating_add((int8)125, (int8)x); }

// want 0 0 0 1
EACH(saturating_difference) { return saturating_sub((uint64)x, (uint64)2); }

// want 0 -20000 -32768 -32768
EACH(saturating_product) { return saturating_mul((int16)x, (int16)-20000); }

// want 0 2147483648 4294967295 4294967295
EACH(saturating_unsigned_product) { return saturating_mul((uint32)x, 0x80000000u); }

// want 0 96 192 255
EACH(saturating_wide_product) { return saturating_mul((uint64)x << 31, 3ull << 30) >> 56; }

// want 0 -64 -128 -128
EACH(saturating_negative_product) { return saturating_mul((int64)-x, 1ll << 62) >> 56; }

// want 0 64 127 127
EACH(saturating_positive_product) { return saturating_mul((int64)-x, -(1ll << 62)) >> 56; }

// want 2147483647 -2147483648 -715827882 -429496729
EACH(saturating_quotient) { return saturating_div((int32)0x80000000u, 2 * x - 1); }

// want 128 128 129 129
EACH(average_up) { return avg_up((uint8)255, (uint8)x); }

// want 16383 16384 16384 16385
EACH(average_down) { return avg_down((int16)32767, (int16)x); }

// want -249 -248 -247 -246
EACH(dot_mixed_bytes) { return dot4add_u8i8packed(0xff000201u, 0xff070202u, x); }

// want 2147483645 2147483646 2147483647 2147483647
EACH(dot_saturates_once) { return dot2add_i16i16packed_sat(0x80008000u, 0x80008000u, x - 3); }

// want 2147483644 2147483645 2147483646 2147483647
EACH(dot_terms_cancel) { return dot2add_u16i16packed_sat(0xffffffffu, 0xff000100u, 0x7ffffffc + x); }

// want 15360 15360 15361 15362
EACH(to_half_rounds_to_even) { return float_to_half(1 + x * 0x1p-11f); }

// want 0 1 2 3
EACH(from_subnormal_half) { return half_to_float((uint16)x) * 0x1p24f; }

// want 0 188 255 255
EACH(to_srgb) { return float_to_srgb8(x * 0.501f); }

// want 0
ONCE(srgb_round_trip) {
    int wrong = 0;
    foreach (level = 0 ... 256)
        wrong += float_to_srgb8(srgb8_to_float(level)) != level;
    out[0] = reduce_add(wrong);
}
