// A function that is not inlined, and gives its results through references to any memory.
// Arguments: rand:1003 zeros:1003 zeros:1003 1003
static noinline void around(uniform int x, uniform int &below, uniform int &above) {
    below = x - 1;
    above = x + 1;
}

export void bounds(const uniform int x[], uniform int below[], uniform int above[], uniform int n) {
    for (uniform int i = 0; i < n; i++)
        around(x[i], below[i], above[i]);
}
