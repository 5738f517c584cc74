// Crushes the shadows and clips the highlights, with a store on each side of the branches.
export void tone_curve(const uniform float x[], uniform float y[], uniform int n) {
    foreach (i = 0 ... n) {
        if (x[i] < 0.25f)
            y[i] = 0;
        else if (x[i] < 0.75f)
            y[i] = x[i] * x[i];
        else
            y[i] = 1;
    }
}
