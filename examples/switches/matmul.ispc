// Rows of a product, which all load the same vectors of B.
// Arguments: rand:64x64 rand:64x64 zeros:64x64 64
export void matmul(const uniform float A[], const uniform float B[], uniform float C[], uniform int n) {
    for (uniform int r = 0; r < n; r++)
        foreach (c = 0 ... n) {
            float sum = 0;
            for (uniform int k = 0; k < n; k++)
                sum += A[r * n + k] * B[k * n + c];
            C[r * n + c] = sum;
        }
}
