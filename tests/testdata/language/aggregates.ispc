// Arrays, structs and soa layouts.

struct Inner {
    int8 tag;
    float w[2];
};

struct Outer {
    Inner inner[2];
    bool flag;
    double scale;
};

// want 0 1 4 9 0
EACH(local_array_with_a_varying_index) {
    int squares[5] = {0, 1, 4, 9, 16};
    squares[4] = 0;
    squares[(x + 1) % 5] += 100;
    return squares[x];
}

// want 1 5 3 4 2 6
EACH(two_dimensions) {
    static const uniform int grid[][3] = {{1, 2, 3}, {4, 5, 6}};
    return grid[x % 2][x % 3];
}

// want 3 4 0 0
EACH(missing_items_are_zero) {
    uniform int some[4] = {3, 4};
    return some[x];
}

// want 1.5 26 4.5 28
EACH(nested_members) {
    Outer o = {{{1, {0.5, 1.5}}, {2, {2.5, 3.5}}}, x % 2 == 1, 8};
    o.inner[1].w[0] += 0.5;
    Inner picked = o.inner[x % 2];
    return o.flag ? picked.w[0] * o.scale + picked.tag + x - 1 : picked.w[x / 2] + picked.tag + x;
}

// want 1 2 1 2
EACH(copy_under_a_mask) {
    Inner a = {1, {0, 0}}, b = {2, {0, 0}};
    if (x % 2)
        a = b;
    return a.tag;
}

// want 12 40
ONCE(layout_is_that_of_c) {
    out[0] = sizeof(uniform Inner);
    out[1] = sizeof(uniform Outer);
}

struct Mixed {
    uniform int shared;
    varying int own;
};

// want 5 6 7
EACH(members_with_their_own_variability) {
    uniform Mixed m;
    m.shared = 5;
    m.own = x;
    return m.shared + m.own;
}

static Inner doubled(Inner v) {
    v.w[0] *= 2;
    if (v.tag == 0)
        return v;
    v.w[1] *= 2;
    return v;
}

// want 6 8 10
EACH(passed_and_returned_by_value) {
    Inner v = {x, {1, 2}};
    Inner d = doubled(v);
    return d.w[0] + d.w[1] + v.w[1] + (x == 2 ? 2 : 0);
}

// want 42 31 20 9 -2
ONCE(scattered_structs) {
    uniform Inner items[5];
    foreach (i = 0 ... n) {
        Inner v = {i, {10 * i, -2}};
        items[id[4] - i] = v;
    }
    for (uniform int k = 0; k < n; k++)
        out[k] = items[k].tag + items[k].w[0] + items[k].w[1];
}

struct Point {
    float x, y;
    int16 z;
};

// want 0 111 222 333 444 555 666 777 888 999
ONCE(soa_array) {
    soa<4> Point points[3];
    foreach (i = 0 ... n) {
        points[i].x = i;
        points[i].y = 10 * i;
        points[i].z = 100 * i;
    }
    for (uniform int k = 0; k < n; k++) {
        uniform Point p = points[k];
        out[k] = p.x + p.y + p.z;
    }
}

// want 3 -1 40 6
ONCE(soa_layout_and_pointers) {
    soa<4> Point points[2];
    foreach (i = 0 ... 8) {
        points[i].x = i;
        points[i].y = -1;
    }
    uniform float *uniform raw = (uniform float *uniform)&points;
    out[0] = raw[3];
    out[1] = raw[4];
    out[2] = sizeof(soa<4> Point);
    soa<4> Point *uniform p = &points[id[3]];
    p += 3;
    out[3] = p->x;
}

struct Cell {
    float weight;
    int8 kind;
};

// want 101 22 33 44 5 6 7 8 0 0 0 0
ONCE(soa_initializers) {
    soa<4> Cell cells[3] = {{{1, 2, 3, 4}, {10, id[2], 3, 4}}, {{5, 6, 7, 8}}};
    for (uniform int k = 0; k < 12; k++)
        out[k] = cells[k].weight + 10 * cells[k].kind;
}

struct Sheet {
    int rows;
    soa<4> Cell cells[2];
};

static noinline uniform float weightIn(uniform Sheet sheet, uniform int k) {
    return sheet.cells[k].weight + sheet.cells[k].kind;
}

// want 0 11 22 33 44 55 66 77 1 2 3 4
ONCE(soa_copies_every_position) {
    uniform Sheet first, second;
    for (uniform int k = 0; k < 8; k++) {
        first.cells[k].weight = 10 * id[k];
        first.cells[k].kind = k;
    }
    first.rows = 2;
    second = first;
    for (uniform int k = 0; k < 8; k++)
        out[k] = weightIn(second, k);

    soa<4> Cell block = {{1, 2, 3, 4}}, copy = block;
    uniform float *uniform weights = (uniform float *uniform)&copy;
    for (uniform int k = 0; k < 4; k++)
        out[8 + k] = weights[k];
}

// A copy this long is a call of C's memmove.
static uniform int memmove = 3;
struct Page {
    int words[1024];
};
static uniform Page original, duplicate;

// want 7
ONCE(variable_named_like_a_function_of_c) {
    original.words[id[5]] = 4;
    duplicate = original;
    out[0] = memmove++ + duplicate.words[id[5]];
    memmove--;
}
