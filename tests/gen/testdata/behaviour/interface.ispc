// Multiplies each element by k.
export void scale_rows(uniform float a[], uniform int n, uniform float k) {
    foreach (i = 0 ... n) a[i] *= k;
}

//goispc:len n = len(x) = len(y)
export void add_to(const uniform int x[], uniform int y[], uniform int n) {
    foreach (i = 0 ... n) y[i] += x[i];
}

//goispc:len n = len(x)
export uniform int count_bytes(const void *uniform x, uniform int8 n) { return n; }

enum Mode { MODE_ADD, MODE_SCALE = 7 };

struct Inner { int8 tag; double weight; };
struct Outer { bool on; Inner parts[2]; float colour[3]; Mode mode; int16 last; };

export uniform Outer advance(uniform int8 step, const uniform Outer &from, uniform Mode mode, uniform int n) {
    uniform Outer o = from;
    for (uniform int i = 0; i < n; i++) {
        o.parts[i & 1].weight = mode == MODE_ADD ? o.parts[i & 1].weight + step : o.parts[i & 1].weight * step;
    }
    o.on = !o.on;
    o.colour[2] = o.parts[1].tag;
    o.mode = mode;
    o.last--;
    return o;
}

export uniform double weigh(const uniform Outer all[], uniform int n) {
    double sum = 0;
    foreach (i = 0 ... n) sum += all[i].parts[1].weight * all[i].last;
    return reduce_add(sum);
}

export uniform bool corner(const uniform int m[2][3], uniform int &found, uniform uint8 type, uniform float16 len) {
    found = m[1][2] + type + (uniform int)len;
    return found > 0;
}

export uniform uint64 many(uniform int8 a, uniform uint8 b, uniform int16 c, uniform uint16 d, uniform int e, uniform uint f,
                           uniform int64 g, uniform uint64 h, uniform float i, uniform double j, uniform bool k) {
    return (uniform int64)a + b + c + d + e + f + g + h + (uniform int64)i + (uniform int64)j + (k ? 1 : 0);
}

struct Ray { int8 id; float<3> direction; };

export void reverse(uniform Ray rays[], uniform int n) {
    for (uniform int i = 0; i < n; i++) rays[i].direction = -rays[i].direction;
}

// LLVM calls a function of this name to clear a large array.
export uniform int memset(uniform int i) {
    uniform int a[2000];
    a[i] = 1;
    return a[i / 2];
}
