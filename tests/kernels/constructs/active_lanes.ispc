// Counts the keys, a lane at a time.
export void active_lanes(const uniform int keys[], uniform int counts[], uniform int n) {
    foreach (i = 0 ... n) {
        int key = keys[i];
        foreach_active (lane) {
            counts[extract(key, lane)]++;
        }
    }
}
