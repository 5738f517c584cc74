// A Sphere is lit by a lamp at the eye, which is at the origin and looks along z.
struct Sphere {
    float x, y, z, radius;
};

// Returns the brightness, from 0 to 1, along a ray of unit length.
static float trace(const uniform Sphere spheres[], uniform int count, float dx, float dy, float dz) {
    float nearest = 1e30f, brightness = 0;
    for (uniform int k = 0; k < count; k++) {
        uniform Sphere s = spheres[k];
        float along = dx * s.x + dy * s.y + dz * s.z;
        float inside = along * along - (s.x * s.x + s.y * s.y + s.z * s.z - s.radius * s.radius);
        if (inside > 0) {
            float chord = sqrt(inside), distance = along - chord;
            if (distance > 0 && distance < nearest) {
                nearest = distance;
                brightness = chord / s.radius;
            }
        }
    }
    return brightness;
}

static task void row(uniform uint8 pixels[], uniform int width, const uniform Sphere spheres[], uniform int count) {
    uniform int y = taskIndex;
    foreach (x = 0 ... width) {
        float u = (x - 0.5f * width) / width, v = (y - 0.5f * taskCount) / width;
        float scale = 1 / sqrt(u * u + v * v + 1);
        pixels[y * width + x] = (uint8)(255 * trace(spheres, count, u * scale, v * scale, scale));
    }
}

// render draws the spheres in shades of grey, with a task for each row.
//goispc:len count = len(spheres)
export void render(uniform uint8 pixels[], uniform int width, uniform int height,
                   const uniform Sphere spheres[], uniform int count) {
    launch[height] row(pixels, width, spheres, count);
}
