// The CRC-32 of each word's four bytes, half a byte at a time.
static const uniform uint32 remainders[16] = {
    0x00000000, 0x1db71064, 0x3b6e20c8, 0x26d930ac, 0x76dc4190, 0x6b6b51f4, 0x4db26158, 0x5005713c,
    0xedb88320, 0xf00f9344, 0xd6d6a3e8, 0xcb61b38c, 0x9b64c2b0, 0x86d3d2d4, 0xa00ae278, 0xbdbdf21c};

export void crc_words(const uniform uint32 words[], uniform uint32 sums[], uniform int n) {
    foreach (i = 0 ... n) {
        uint32 crc = ~words[i];
        for (uniform int k = 0; k < 8; k++)
            crc = remainders[crc & 15] ^ (crc >> 4);
        sums[i] = ~crc;
    }
}
