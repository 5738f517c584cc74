// Spells each byte as two hexadecimal digits.
static const uniform uint8 digits[16] = {48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 97, 98, 99, 100, 101, 102};

export void to_hex(const uniform uint8 bytes[], uniform uint8 text[], uniform int n) {
    foreach (i = 0 ... n) {
        uint8 b = bytes[i];
        text[2 * i] = digits[b >> 4];
        text[2 * i + 1] = digits[b & 15];
    }
}
