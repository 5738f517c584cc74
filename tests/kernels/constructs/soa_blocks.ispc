// The squared length of points that are kept in blocks of eight.
struct Point {
    float x, y, z;
};

typedef soa<8> Point Block;

export void soa_blocks(uniform float blocks[], uniform float out[], uniform int n) {
    soa<8> Point *uniform points = (Block *uniform)blocks;
    foreach (i = 0 ... n) {
        float x = points[i].x, y = points[i].y, z = points[i].z;
        out[i] = x * x + y * y + z * z;
    }
}
