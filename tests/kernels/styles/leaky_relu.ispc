// Adds a bias and scales down what is negative, stepping over the elements by hand.
export void leaky_relu(const uniform float x[], uniform float y[], uniform float bias, uniform float leak,
                       uniform int n) {
    for (int i = programIndex; i < n; i += programCount) {
        float v = x[i] + bias;
        y[i] = v > 0 ? v : leak * v;
    }
}
