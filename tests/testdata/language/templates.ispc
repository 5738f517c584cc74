// Function templates and overloaded operators.

template <typename T> T halve(T v) { return v / 2; }

// want 0 0.5 2 2.5
EACH(deduced) { return halve(x) + halve((float)x); }

// want 0 0.5 1
EACH(explicit_argument) { return halve<float>(x); }

template <typename T> int name_of(T v) { return 1; }
template <> int name_of<double>(double v) { return 2; }

// want 12
EACH(specialized) { return 10 * name_of(x) + name_of((double)x); }

template <typename T, int N> T power(T v) {
    T result = 1;
    for (uniform int k = 0; k < N; k++)
        result *= v;
    return result;
}

template float power<float, 2>(float v);

// want 0 2 12 36
EACH(constant_parameter) { return power<int, 3>(x) + power<float, 2>(x); }

template <typename T, int N> T sum_of(T<N> v) {
    T sum = 0;
    for (uniform int k = 0; k < N; k++)
        sum += v[k];
    return sum;
}

// want 3 4 5
EACH(vector_length_as_a_parameter) {
    int<3> v = {x, 1, 2};
    return sum_of<int, 3>(v);
}

template <typename T> void exchange(T &a, T &b) {
    T kept = a;
    a = b;
    b = kept;
}

template <typename T> varying T item(const uniform T list[], int at) { return list[at]; }

struct Ratio {
    int top, bottom;
};

// want 7 1 7
EACH(struct_as_a_parameter) {
    Ratio a = {x, 1}, b = {7, 1};
    if (x != 1)
        exchange(a, b);
    return a.top;
}

// want 8 9
EACH(variability_overridden) {
    uniform int16 list[2] = {8, 9};
    return item<int16>(list, x);
}

static Ratio operator+(Ratio a, Ratio b) {
    Ratio sum = {a.top * b.bottom + b.top * a.bottom, a.bottom * b.bottom};
    return sum;
}

static Ratio operator*(const Ratio &a, int k) {
    Ratio product = {a.top * k, a.bottom};
    return product;
}

static bool operator<(Ratio a, Ratio b) { return a.top * b.bottom < b.top * a.bottom; }

// want 306 506 -1
EACH(binary_operators) {
    Ratio half = {1, 2}, third = {1, 3}, one = {1, 1};
    Ratio sum = half + third * x;
    return sum < one ? 100 * sum.top + sum.bottom : -1;
}

static Ratio operator-(Ratio a) { return a * -1; }

static Ratio &operator+=(Ratio &a, int k) {
    a.top += k * a.bottom;
    return a;
}

static Ratio &operator++(Ratio &a) { return a += 1; }

// want -4 -7 -10
EACH(unary_and_assigning_operators) {
    Ratio r = {1, 3};
    r += x;
    ++r;
    return (-r).top;
}
