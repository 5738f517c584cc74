struct Point { float x, y; };

export void perLane(float x); /* ERROR "cannot take varying float" */
export void perLaneReference(float &x); /* ERROR "cannot take varying float &" */
export float result(); /* ERROR "cannot return varying float" */
export void byValue(uniform Point p); /* ERROR "by value" */
export void vector(uniform float<4> v); /* ERROR "cannot take" */
export uniform Point fine(uniform Point &p, varying Point *uniform q);
export void fine(uniform int n); /* ERROR "cannot be overloaded" */
extern "C" void once(uniform int n);
extern "C" void once(uniform float n); /* ERROR "cannot be overloaded" */
inline void once(int n) {}
task int counted(); /* ERROR "must return void" */
inline noinline void undecided(); /* ERROR "both inline and noinline" */
void gap(int a = 1, int b); /* ERROR "needs one too" */

int same(int a);
float same(int a); /* ERROR "differs from an earlier declaration" */
void twice() {}
void twice() {} /* ERROR "already defined" */
static void missing(); /* WARNING "used but never defined" */
int falls(int a) { if (a) return 1; } /* WARNING "without returning a value" */
int bare() { return; } /* ERROR "must return a varying int32" */
void extra() { return 1; } /* ERROR "returns void" */
int &dangling(int a) { return a + 1; } /* ERROR "not in memory" */

task void work(uniform int n = 1) { uniform int i = taskIndex; }
__attribute__((deprecated("use work"))) void old();
__attribute__((external_only)) export void outside() {}
void pair(int a, float b);
void pair(float a, int b);
void bump(int &a);
void wantsUniform(uniform int n);

void calls(int a, uniform int table[]) {
    missing();
    old(); /* WARNING "deprecated" */
    outside(); /* ERROR "for C only" */
    pair(a, a); /* ERROR "ambiguous" */
    pair(a); /* ERROR "no function matches the call pair(varying int32)" */
    wantsUniform(a); /* ERROR "cannot convert varying int32 to uniform int32 in argument 1" */
    wantsUniform(1, 2); /* ERROR "takes 1 argument, not 2" */
    bump(table[a]); /* ERROR "spread out" */
    a(); /* ERROR "not a function" */
    work(); /* ERROR "task cannot be called" */
    launch twice(); /* ERROR "only a task" */
    launch[a] work(); /* ERROR "count of a launch" */
    launch[2, 3] work();
    a = taskIndex; /* ERROR "not declared" */
    pair; /* ERROR "is overloaded" */
    void (*chosen)(int, float) = pair;
    uniform int (*each)() = NULL;
    each(); /* ERROR "through a varying pointer" */
    print("% %", a); /* ERROR "2 % marks for 1 value" */
    @llvm.trap(); /* ERROR "--enable-llvm-intrinsics" */
}
