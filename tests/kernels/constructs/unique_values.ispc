// Counts the keys, adding all the lanes that have one key at once.
export void unique_values(const uniform int keys[], uniform int counts[], uniform int n) {
    foreach (i = 0 ... n) {
        foreach_unique (key in keys[i]) {
            counts[key] += popcnt((uniform int64)lanemask());
        }
    }
}
