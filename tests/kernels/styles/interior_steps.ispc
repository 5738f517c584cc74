// The difference between the neighbours of each element that has two, with unsigned indices.
export void interior_steps(const uniform float x[], uniform float steps[], uniform unsigned int n) {
    for (uniform unsigned int first = 0; first < n; first += programCount) {
        unsigned int i = first + programIndex;
        if (i > 0 && i + 1 < n)
            steps[i] = x[i + 1] - x[i - 1];
    }
}
