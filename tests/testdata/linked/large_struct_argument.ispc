// Other objects pass a large struct as its scalars, and receive one as they do in C, which is ispc's convention.
struct Row { int cells[130]; };

__attribute__((unmangled)) unmasked uniform Row scale_row(uniform Row row, uniform int factor) {
    for (uniform int k = 0; k < 130; k++)
        row.cells[k] *= factor;
    return row;
}

__attribute__((unmangled)) unmasked uniform int last_of(uniform Row row);

export uniform int last_of_scaled(uniform int factor) {
    uniform Row row;
    for (uniform int k = 0; k < 130; k++)
        row.cells[k] = k;
    return last_of(scale_row(row, factor));
}
