// Turns scores into probabilities, in three passes.
export void softmax(const uniform float scores[], uniform float p[], uniform int n) {
    float greatest = -FLT_MAX, sum = 0;
    foreach (i = 0 ... n) {
        greatest = max(greatest, scores[i]);
    }
    uniform float top = reduce_max(greatest);
    foreach (i = 0 ... n) {
        p[i] = exp(scores[i] - top);
        sum += p[i];
    }
    uniform float scale = 1 / reduce_add(sum);
    foreach (i = 0 ... n) {
        p[i] *= scale;
    }
}
