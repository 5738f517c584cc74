// Each relay_x in abi.ir passes its arguments to x, and returns what that returns.
#include <stdbool.h>
#include <stdio.h>

typedef struct { int i; float f; double d; } Mixed;
typedef struct { float x, y, z; } Floats;
typedef struct { long n[5]; } Large;
typedef struct { long a, b; } Pair;

Mixed mixed(Mixed m) { return m; }
Floats floats(Floats f) { return f; }
Large large(Large l) { return l; }
void crowded(long a, long b, long c, long d, long e, Pair p, long f) { printf("crowded %ld %ld %ld %ld\n", a + b + c + d + e, p.a, p.b, f); }
// Taking ints shows how the caller has widened its arguments.
void small(int c, int s, int b) { printf("small %d %d %d\n", c, s, b); }

Mixed relay_mixed(Mixed);
Floats relay_floats(Floats);
Large relay_large(Large);
void relay_crowded(long, long, long, long, long, Pair, long);
void relay_small(signed char, unsigned short, bool);
void relay_printf(const char *, int, double);
float halve(float);
float atomics(int *, float *);

int main(void) {
    Mixed m = relay_mixed((Mixed){1, 2.5f, 3});
    printf("mixed %d %g %g\n", m.i, m.f, m.d);
    Floats f = relay_floats((Floats){1, 2, 3});
    printf("floats %g %g %g\n", f.x, f.y, f.z);
    Large l = relay_large((Large){{1, 2, 3, 4, 5}});
    printf("large %ld %ld %ld %ld %ld\n", l.n[0], l.n[1], l.n[2], l.n[3], l.n[4]);
    relay_crowded(1, 2, 3, 4, 5, (Pair){6, 7}, 8);
    relay_small(-3, 65535, true);
    relay_printf("printf %d %g\n", 7, 2.5);

    volatile float least = 0x1p-126f;
    float inside = halve(least);
    printf("flushed %g %d\n", inside, least / 2 != 0);

    int counts[2] = {2, 0};
    float sum = 2.5f, old = atomics(counts, &sum);
    printf("atomics %d %g %g %d\n", counts[0], old, sum, counts[1]);
    return 0;
}
