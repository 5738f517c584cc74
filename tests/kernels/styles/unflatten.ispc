// Turns positions in a flat array into the coordinates of a grid whose sides are known only at run time.
export void unflatten(const uniform int flat[], uniform int width, uniform int height, uniform int x[],
                      uniform int y[], uniform int z[], uniform int n) {
    foreach (i = 0 ... n) {
        int row = flat[i] / width;
        x[i] = flat[i] % width;
        y[i] = row % height;
        z[i] = row / height;
    }
}
