// Five of the benchmark kernels in OpenCL C. Like ours, they are right on a grid of any size.
#define KERNEL kernel __attribute__((reqd_work_group_size(WAVE, 1, 1))) void
#define FOREACH(i, n) \
    for (int i = __builtin_amdgcn_workgroup_id_x() * WAVE + __builtin_amdgcn_workitem_id_x(); i < n; i += waves * WAVE)

KERNEL saxpy(float scale, global const float *x, global float *y, int n, int waves) {
    FOREACH(i, n) y[i] += scale * x[i];
}

KERNEL triad(global double *out, global const double *u, global const double *v, double scale, int n, int waves) {
    FOREACH(i, n) out[i] = u[i] + scale * v[i];
}

KERNEL hash_keys(global const uint *keys, global uint *buckets, uint seed, uint mask, int n, int waves) {
    FOREACH(i, n) {
        uint h = keys[i] + seed;
        h = (h ^ h >> 15) * 0x6b43a9b5u;
        h = (h ^ h >> 13) * 0x4d2c6dfdu;
        buckets[i] = (h ^ h >> 16) & mask;
    }
}

KERNEL springs(global float *pos, global float *vel, global const float *target, float stiffness, float damping,
               float dt, int n, int waves) {
    FOREACH(i, n) {
        float p = pos[i], v = vel[i];
        v += dt * (stiffness * (target[i] - p) - damping * v);
        vel[i] = v;
        pos[i] = p + dt * v;
    }
}

KERNEL normalized(global const float *x, global const float *y, global const float *z, global float *nx,
                  global float *ny, global float *nz, int n, int waves) {
    FOREACH(i, n) {
        float vx = x[i], vy = y[i], vz = z[i];
        float scale = 1.0f / __builtin_sqrtf(vx * vx + vy * vy + vz * vz);
        nx[i] = vx * scale;
        ny[i] = vy * scale;
        nz[i] = vz * scale;
    }
}
