// Uses each kind of reference, and each service but tasks. The test compares what
// run prints in-process with what it prints when gcc links it to the C library.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern int shared_counter;
extern const short squares[];
int twice(int);
__attribute__((weak)) int overridden(void) { return 1; }
int tentative;

static int zeroed[5000];
static double scale = 1.5;
static int thrice(int x) { return 3 * x; }
int (*operations[])(int) = {twice, thrice};
const char *const names[] = {"twice", "thrice"};

static int constructed;
__attribute__((constructor(200))) static void second(void) { constructed = constructed * 10 + 2; }
__attribute__((constructor(101))) static void first(void) { constructed = constructed * 10 + 1; }

static int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

static void choose(int n) {
    switch (n) {
    case 0: scale += 1; break;
    case 1: scale *= 3; break;
    case 2: zeroed[4999]++; break;
    case 3: shared_counter += 7; break;
    case 4: tentative--; break;
    case 5: puts("five"); break;
    }
}

static unsigned copies(volatile int limit) {
    unsigned char *b;
    unsigned hash = 0;
    if (posix_memalign((void **)&b, 256, 200) || (size_t)b % 256) return 0;
    for (int n = 0; n < limit; n++)
        for (int to = 0; to < 60; to++) {
            for (int i = 0; i < 200; i++) b[i] = i;
            hash += (unsigned char *)memmove(b + to, b + 30, n) - b;
            hash += (unsigned char *)memset(b + to + 70, to, n) - b;
            memcpy(b + 130, b + to, n);
            for (int i = 0; i < 200; i++) hash = hash * 31 + b[i];
        }
    free(b);
    return hash;
}

static void formats(volatile double zero) {
    printf("%d %u %lld %llu %hhd %hu %x %#X %o %c%%\n", -1, -1, -1LL, -1LL, 200, 70000, 255, 255, 8, 'c');
    printf("[%5d][%-5d][%05d][%+d][%.3d][%*d][%6s][%-6s][%.2s]\n", 1, 2, -3, 4, 5, -4, 6, "é", "b", "cde");
    printf("%f %f %f %f %f %.2f %8.3f %e %g %g %g\n", 0.1, -zero, 1e30, 1 / zero, -1 / zero, 2.675, 3.14159, 1e-7, 1e-7, 100000.0, 1e6);
    printf("%f %p %p\n", __builtin_nan(""), (void *)0, (void *)0xbeef);
#define FOUR(n) n, n + 0.5, "s", n * 10000000000LL
#define SPEC "%d %f %s %lld "
    printf(SPEC SPEC SPEC SPEC SPEC SPEC SPEC SPEC SPEC SPEC "\n", FOUR(1), FOUR(2), FOUR(3), FOUR(4),
           FOUR(5), FOUR(6), FOUR(7), FOUR(8), FOUR(9), FOUR(10));
    printf("\n"); // which gcc turns into putchar
    fflush(NULL);
}

int run(void) {
    for (volatile int i = 0; i < 7; i++) choose(i);
    for (volatile int i = 0; i < 2; i++) printf("%s %d\n", names[i], operations[i](squares[i + 2]));
    printf("%f %d %d %d %d %d\n", scale, zeroed[4999], shared_counter, tentative, overridden(), constructed);
    printf("%d %u\n", fibonacci(20), copies(70));
    formats(0);
    return 0;
}
