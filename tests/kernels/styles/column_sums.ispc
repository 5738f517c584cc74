// Sums the rows of a matrix, in the output array and not in a variable.
export void column_sums(const uniform float matrix[], uniform float sums[], uniform int rows, uniform int n) {
    foreach (i = 0 ... n) {
        sums[i] = 0;
        for (uniform int r = 0; r < rows; r++)
            sums[i] += matrix[r * n + i];
    }
}
