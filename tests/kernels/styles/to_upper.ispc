// Puts ASCII letters in upper case and leaves other bytes alone.
export void to_upper(const uniform uint8 text[], uniform uint8 out[], uniform int n) {
    foreach (i = 0 ... n) {
        uint8 c = text[i];
        if (c >= 97 && c <= 122)
            c -= 32;
        out[i] = c;
    }
}
