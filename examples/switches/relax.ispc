// A loop that loads and stores one location, under a mask.
// Arguments: rand:203 203
export void relax(uniform int x[], uniform int n) {
    foreach (i = 0 ... n)
        for (int left = i % 7 + 20; left > 0; left--)
            x[i] += left;
}
