// A Match is a vector that a search has found.
struct Match {
    int index; // -1 if there was no vector
    float distance; // squared
};

// nearest returns the vector that is closest to the query.
// The vectors lie one after another, each as long as the query.
//goispc:len dimensions = len(query)
//goispc:len numbers = len(vectors)
export uniform Match nearest(const uniform float query[], uniform int dimensions,
                             const uniform float vectors[], uniform int numbers) {
    uniform Match best = { -1, floatbits(0x7f800000) };
    uniform int count = dimensions > 0 ? numbers / dimensions : 0;
    for (uniform int v = 0; v < count; v++) {
        float sum = 0;
        foreach (i = 0 ... dimensions) {
            float d = query[i] - vectors[v * dimensions + i];
            sum += d * d;
        }
        uniform float distance = reduce_add(sum);
        if (distance < best.distance) {
            best.index = v;
            best.distance = distance;
        }
    }
    return best;
}
