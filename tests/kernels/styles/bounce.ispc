// Moves particles in a unit box, turning them round at its walls.
struct Particle {
    float x, y, vx, vy;
};

static void advance(float &position, float &speed, uniform float dt) {
    position += speed * dt;
    if (position < 0) {
        position = -position;
        speed = -speed;
    } else if (position > 1) {
        position = 2 - position;
        speed = -speed;
    }
}

export void bounce(uniform Particle particles[], uniform float dt, uniform int n) {
    foreach (i = 0 ... n) {
        Particle p = particles[i];
        advance(p.x, p.vx, dt);
        advance(p.y, p.vy, dt);
        particles[i] = p;
    }
}
