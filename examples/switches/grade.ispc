// Short branches that a gang takes about half of the time.
// Arguments: rand:100003 zeros:100003 100003
export void grade(const uniform int x[], uniform int out[], uniform int n) {
    foreach (i = 0 ... n) {
        int score = x[i];
        if (score < 8)
            score += 20;
        if (score > 91)
            score -= 5;
        out[i] = score;
    }
}
