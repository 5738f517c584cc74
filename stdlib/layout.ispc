// Between arrays of structures and varying values. The optimizer turns these strided
// accesses into wide ones and shuffles. A whole gang moves, whatever the mask.
#include "internal/overloads.isph"

#define FIELDS2(DO, T, n) DO(T, n, 0) DO(T, n, 1)
#define FIELDS3(DO, T, n) FIELDS2(DO, T, n) DO(T, n, 2)
#define FIELDS4(DO, T, n) FIELDS3(DO, T, n) DO(T, n, 3)

#define RESULT(T, n, k) , varying T *uniform v##k
#define LOAD(T, n, k) T x##k = a[n * programIndex + k];
#define GIVE(T, n, k) *v##k = x##k;
#define ARGUMENT(T, n, k) T v##k,
#define STORE(T, n, k) a[n * programIndex + k] = v##k;

#define TRANSPOSE(T, n) \
    FUNCTION void aos_to_soa##n(const uniform T a[] FIELDS##n(RESULT, T, n)) { \
        unmasked { FIELDS##n(LOAD, T, n) FIELDS##n(GIVE, T, n) } \
    } \
    FUNCTION void soa_to_aos##n(FIELDS##n(ARGUMENT, T, n) uniform T a[]) { \
        unmasked { FIELDS##n(STORE, T, n) } \
    }
#define TRANSPOSES(T) TRANSPOSE(T, 2) TRANSPOSE(T, 3) TRANSPOSE(T, 4)
TRANSPOSES(int32)
TRANSPOSES(int64)
TRANSPOSES(float)
TRANSPOSES(double)
