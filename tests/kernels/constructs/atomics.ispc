// Counts the keys in a table that other threads may be adding to.
export void atomics(const uniform int keys[], uniform int counts[], uniform int n) {
    foreach (i = 0 ... n) {
        atomic_add_global(&counts[keys[i]], (varying int)1);
    }
}
