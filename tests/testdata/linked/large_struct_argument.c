// Other objects pass a large struct as its scalars, and receive one as they do in C, which is ispc's convention.
#include <stdio.h>

#include "large_struct_argument.h"

#define TEN(F, n) F(n##0), F(n##1), F(n##2), F(n##3), F(n##4), F(n##5), F(n##6), F(n##7), F(n##8), F(n##9)
#define CELLS(F)                                                                                    \
    TEN(F, ), TEN(F, 1), TEN(F, 2), TEN(F, 3), TEN(F, 4), TEN(F, 5), TEN(F, 6), TEN(F, 7), TEN(F, 8), \
    TEN(F, 9), TEN(F, 10), TEN(F, 11), TEN(F, 12)
#define PARAMETER(k) int cell##k
#define NUMBER(k) k

struct Cells { int cell[130]; };

struct Cells scale_row(CELLS(PARAMETER), int factor);

int last_of(CELLS(PARAMETER)) { return cell129; }

int main(void) {
    int bad = 0;
    struct Cells scaled = scale_row(CELLS(NUMBER), 3);
    for (int k = 0; k < 130; k++)
        bad += scaled.cell[k] != 3 * k;
    int last = last_of_scaled(5);
    printf("%d cells are wrong, and the last is %d\n", bad, last);
    return bad != 0 || last != 5 * 129;
}
