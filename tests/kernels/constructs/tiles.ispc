// Transposes a matrix, a tile at a time.
export void tiles(const uniform float matrix[], uniform float transposed[], uniform int rows, uniform int cols) {
    foreach_tiled (r = 0 ... rows, c = 0 ... cols) {
        transposed[c * rows + r] = matrix[r * cols + c];
    }
}
