// Functions that the tests call one at a time. A fault is expected on the line that names it.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void nothing(void) {}

double weigh(int8_t a, float b, int c, double d, int64_t e, int f, int g, int h, int i, int j, int k, float l,
             float m, float n, float o, float p, float q, float r, double s, const int *t) {
    double all[] = {a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, *t}, sum = 0;
    for (int x = 0; x < 20; x++) sum += all[x] * (x + 1);
    return sum;
}

int load(const int *p, int i) { return p[i]; } // load
void clear(char *p, long n) { memset(p, 0, n); __asm__ volatile(""); } // clear
void jump(void (*f)(void)) { f(); __asm__ volatile(""); } // jump
int divide(int a, int b) { return a / b; } // divide
void trap(void) { __builtin_trap(); } // trap
int recurse(volatile int *p) { volatile int a[64]; a[0] = p ? *p : 0; return recurse(a) + a[1]; } // recurse
void overwrite(void) { *(volatile char *)"constant" = 0; } // overwrite
void quit(void) { abort(); } // quit
void show(const char *s) { printf("<%s>", s); __asm__ volatile(""); } // show
void release(void *p) { free(p); __asm__ volatile(""); } // release

void check(int ok) {
    printf("before %d\n", ok);
    if (ok) return;
    printf("%s:%d:%d: Assertion failed: ok\n", "k.ispc", 3, 5);
    fflush(NULL);
    abort();
}

void *allocate(size_t n) {
    void *p;
    return posix_memalign(&p, 64, n) ? NULL : memset(p, 1, n < 4096 ? n : 4096);
}

void spin(volatile int *flags) {
    flags[0] = 1;
    while (!flags[1]) {}
}

// The product is denormal, so it is zero if flushing survives the call of the runtime.
float flushed(volatile float x) {
#ifdef __x86_64__
    __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | 0x8000);
#else
    __asm__ volatile("msr fpcr, %0" ::"r"(1L << 24));
#endif
    printf("%g", 1e-310);
    return x * x;
}

typedef void Task(void *, int, int, int, int, int, int, int, int, int, int);
void *ISPCAlloc(void **, int64_t, int32_t);
void ISPCLaunch(void **, Task *, void *, int, int, int);
void ISPCSync(void *);

#define TASK(name) static void name(void *data, int thread, int threads, int index, int count, \
                                    int i0, int i1, int i2, int n0, int n1, int n2)

typedef struct { int *out; int depth; } Job;

static void launch(Task *task, Job job, int n0, int n1, int n2) {
    void *handle = NULL;
    Job *copy = ISPCAlloc(&handle, sizeof job, 64);
    *copy = job;
    ISPCLaunch(&handle, task, copy, n0, n1, n2);
    ISPCSync(handle);
}

static volatile int busy[1024];

// A leaf adds one to its cell, or much more if an index is wrong or its thread is in use.
TASK(cell) {
    Job *job = data;
    if (job->depth > 0) {
        int cells = 1;
        for (int d = 0; d < job->depth; d++) cells *= 24;
        launch(cell, (Job){job->out + index * cells, job->depth - 1}, 2, 3, 4);
        return;
    }
    int right = thread < threads && !busy[thread]++ && count == 24 && n0 == 2 && n1 == 3 && n2 == 4 &&
                index == (i2 * 3 + i1) * 2 + i0 && (uintptr_t)data % 64 == 0;
    job->out[index] += right ? 1 : 1000; // nest
    busy[thread]--;
}

void nest(int *out, int depth) { launch(cell, (Job){out, depth}, 2, 3, 4); }

TASK(again) { launch(again, *(Job *)data, 1, 1, 1); }
void launch_forever(void) { launch(again, (Job){0}, 1, 1, 1); }

TASK(churn) {
    Job *job = data;
    unsigned x = index + 1;
    for (int i = 0; i < job->depth; i++) x ^= x << 13, x ^= x >> 17, x ^= x << 5;
    job->out[index] = x;
}

void work(int *out, int tasks, int steps) { launch(churn, (Job){out, steps}, tasks, 1, 1); }
