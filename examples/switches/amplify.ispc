// A product with three factors that are the same throughout.
// Arguments: rand:1003 1.5 0.7 1.1 1003
export void amplify(uniform float x[], uniform float gain, uniform float fader, uniform float master, uniform int n) {
    foreach (i = 0 ... n)
        x[i] = x[i] * gain * fader * master;
}
