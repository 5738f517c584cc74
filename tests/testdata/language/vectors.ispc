// Short vectors.

typedef float<3> float3;

// want 12 15 18
EACH(elementwise_with_a_scalar) {
    float3 a = {1, 2, 3};
    float3 b = a * 2 + x;
    return b.x + b.y + b.z;
}

// want 10 21 32 43
EACH(varying_index) {
    int<4> v = {10, 20, 30, 40};
    v[x] += x;
    return v[x];
}

// want 4321 4322
EACH(swizzles) {
    int<4> v = {1 + x, 2, 3, 4};
    int<4> back = v.wzyx;
    int<2> pair = back.ba;
    return 1000 * back.r + 100 * back.g + 10 * pair.x + pair.y;
}

// want 0 111 122 123 123
EACH(comparison_selects_by_element) {
    int<3> limit = {1, 2, 3}, v = {x, x, x};
    int<3> least = v < limit ? v : limit;
    return 100 * least[0] + 10 * least[1] + least[2];
}

// want 1 -2 3
ONCE(conversion) {
    uniform float3 f = {1.5, -2.5, id[3]};
    uniform int<3> whole = f;
    for (uniform int k = 0; k < 3; k++)
        out[k] = whole[k];
}

static noinline float3 cross(float3 a, float3 b) { return a.yzx * b.zxy - a.zxy * b.yzx; }

// want 0 -1 -2
EACH(passed_and_returned) {
    float3 a = {x, 0, 0}, b = {0, 0, 1};
    return cross(a, b).y;
}

// want 3 30 3
EACH(assigned_under_a_mask) {
    int<2> v = {1, 2};
    if (x == 1)
        v = v * 10;
    return v.x + v.y;
}

// want 11 7 3
EACH(gathered) {
    uniform int<2> pairs[3] = {{1, 2}, {3, 4}, {5, 6}};
    int<2> p = pairs[2 - x];
    return p.x + p.y;
}
