struct Point { float x, y; };
struct Fixed { const int id; };
struct Shared { uniform int count; float x; };
struct Opaque;
enum Color { RED };
enum Shape { ROUND };
Point origin();

void assignments(int a, const int c, uniform float total, uniform int table[], Fixed f, Fixed g, float<3> v) {
    total += a; /* ERROR "cannot assign a varying int32 to \"total\", which is uniform" */
    table[0] = a; /* ERROR "cannot assign a varying int32 to a uniform int32" */
    table[a] = a;
    c = 1; /* ERROR "which is const" */
    c++; /* ERROR "which is const" */
    a + 1 = 2; /* ERROR "not a variable" */
    (int)a = 2; /* ERROR "not a variable" */
    origin().x = 2; /* ERROR "not a variable" */
    v.xy = v.yx; /* ERROR "not a variable" */
    f = g; /* ERROR "member \"id\" is const" */
    bool flag = false;
    flag += 1;
    flag++; /* ERROR "++ does not apply" */
    int row[2], other[2];
    row = other; /* ERROR "an array" */
    total %= 2; /* ERROR "% does not apply to uniform float" */
    a *= 0.5; /* WARNING "truncated" */
    foreach (i = 0 ... 4)
        i = 0; /* ERROR "index of a foreach" */
}

void operators(int a, float x, float<3> v, float<4> w, Point p) {
    x = undeclared + 1; /* ERROR "\"undeclared\" is not declared" */
    x = x << 1; /* ERROR "<< does not apply" */
    x = ~x; /* ERROR "~ does not apply" */
    a = (a > 0) * 2; /* ERROR "does not apply to varying bool" */
    v = v + w; /* ERROR "lengths 3 and 4" */
    p = p + p; /* ERROR "operator+ is not defined" */
    x = a ? p : x; /* ERROR "cannot combine" */
    x = p.z; /* ERROR "no member \"z\"" */
    x = p->x; /* ERROR "needs a pointer" */
    x = v.w; /* ERROR "no element" */
    x = v[3]; /* WARNING "out of bounds" */
    x = x[0]; /* ERROR "cannot index" */
    a = a / 0; /* WARNING "division by zero" */
    a = a << 32; /* WARNING "undefined" */
    if (v) {} /* ERROR "cannot be a short vector" */
    if (p) {} /* ERROR "neither true nor false" */
    Color c = ROUND; /* ERROR "cannot convert" */
    c = 0; /* ERROR "cannot convert" */
    c = (Color)ROUND;
    uniform int n = (uniform int)a; /* ERROR "cannot cast" */
}

void pointers(void *raw, float *p, const float *q, Opaque *o, uniform Shared s[], soa<8> Point columns[], int i) {
    p = raw; /* ERROR "cannot convert" */
    raw = p;
    raw = q; /* ERROR "cannot convert" */
    p = q; /* WARNING "discards const" */
    p = 0;
    p = 1; /* ERROR "cannot convert" */
    *raw; /* ERROR "cannot dereference" */
    raw++; /* ERROR "has no size" */
    o++; /* ERROR "declared but not defined" */
    p + p; /* ERROR "+ does not apply" */
    &(i + 1); /* ERROR "not in memory" */
    i = (int)p; /* WARNING "loses its upper bits" */
    Shared one = s[i]; /* ERROR "member \"count\" is always uniform" */
    i = s[i].count;
    Shared *each = s;
    one = *each; /* WARNING "only one lane" */
    p = (float *)columns; /* ERROR "cannot cast" */
    delete i; /* ERROR "not a pointer" */
    p = uniform new float[i]; /* ERROR "count of a new" */
}
