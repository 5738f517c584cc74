// The header for short vectors.
#include <short_vec.isph>

// want 1 2 4 5
EACH(varying_elements) {
    float<2> v = {x * x, -x}, low = {1, -2}, high = {9, 9};
    float<2> w = clamp(v, low, high);
    return sqrt(w).x + abs(w).y;
}

// want 0 1 5 2
ONCE(uniform_elements) {
    uniform double<2> v = {id[1], id[2] / (uniform double)id[0]}, a = {1, 2}, b = {5, 6};
    uniform bool<2> infinite = isinf(v);
    uniform double<2> chosen = select(infinite, a, b);
    out[0] = infinite.x;
    out[1] = infinite.y;
    out[2] = chosen.x;
    out[3] = chosen.y;
}
