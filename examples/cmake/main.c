#include <stdio.h>

#include "saxpy_ispc.h"

enum { N = 11 };

int main(void) {
    float x[N], y[N];
    for (int i = 0; i < N; i++) {
        x[i] = i;
        y[i] = 1;
    }
    saxpy(2, x, y, N);

    printf("%d lanes:", gang_width());
    for (int i = 0; i < N; i++) {
        printf(" %g", y[i]);
    }
    printf("\n");
    return 0;
}
