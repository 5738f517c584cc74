enum Kind { Plain, Scaled };
struct Point { float x; uniform int id; };
uniform int calls = 3;

static noinline float scale(float v, uniform Kind kind) {
    Point p = {v, 7};
    for (uniform int i = 0; i < 2; i++)
        p.x += i;
    for (uniform int i = 40; i < 41; i++)
        p.x *= kind == Scaled ? 2 : i;
    return p.x;
}

export void run(uniform float out[]) {
    float v = out[programIndex] + programIndex;
    out[programIndex] = scale(v, Scaled);
    out[programCount] = out[0];
}
