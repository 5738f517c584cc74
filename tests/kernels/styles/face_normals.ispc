// The normal of each triangle of an indexed mesh.
struct Vec3 {
    float x, y, z;
};

static inline Vec3 minus(Vec3 p, Vec3 q) {
    Vec3 r = {p.x - q.x, p.y - q.y, p.z - q.z};
    return r;
}

export void face_normals(const uniform Vec3 vertices[], const uniform int corners[], uniform Vec3 normals[],
                         uniform int n) {
    foreach (i = 0 ... n) {
        Vec3 origin = vertices[corners[3 * i]];
        Vec3 p = minus(vertices[corners[3 * i + 1]], origin), q = minus(vertices[corners[3 * i + 2]], origin);
        Vec3 normal = {p.y * q.z - p.z * q.y, p.z * q.x - p.x * q.z, p.x * q.y - p.y * q.x};
        normals[i] = normal;
    }
}
