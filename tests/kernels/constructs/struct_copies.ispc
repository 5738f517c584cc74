// Puts records in a given order.
struct Record {
    int64 id;
    float score;
    int16 year, kind;
};

export void struct_copies(const uniform Record records[], const uniform int order[], uniform Record out[],
                          uniform int n) {
    foreach (i = 0 ... n) {
        out[i] = records[order[i]];
    }
}
