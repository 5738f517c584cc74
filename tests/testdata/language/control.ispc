// C's control statements when the lanes disagree.

// want 0 1 7 2 5 8 16 3 19
EACH(collatz) {
    int steps = 0;
    for (int v = x + 1; v != 1; steps++)
        v = v % 2 ? 3 * v + 1 : v / 2;
    return steps;
}

// want 1 1 2 3
EACH(do_runs_once) {
    int k = 0;
    do
        k++;
    while (k < x);
    return k;
}

// want 0 0 1 1 4 4 9 9 9 9
EACH(break_and_continue) {
    int sum = 0;
    for (int k = 0; k < x; k++) {
        if (k % 2 == 0)
            continue;
        if (k > 5)
            break;
        sum += k;
    }
    return sum;
}

// want -1 -1 -1 -1 22 -1 23 -1 24 33
EACH(return_from_nested_loops) {
    for (uniform int a = 2; a < 5; a++)
        for (int b = a; b < x; b++)
            if (a * b == x)
                return 10 * a + b;
    return -1;
}

// want 11 10 1100 100 1100 0
EACH(switch_falls_through) {
    int v = 0;
    switch (x) {
    case 0:
        v += 1;
    case 1:
        v += 10;
        break;
    default:
        v += 1000;
    case 3:
        v += 100;
    case 5:
        break;
    }
    return v;
}

// want 1 2 3 1 2 -1
EACH(switch_in_switch) {
    switch (x / 3) {
    case 0:
        return x + 1;
    case 1:
        switch (x) {
        case 3:
            return 1;
        case 4:
            break;
        default:
            return -1;
        }
        x -= 2;
    }
    return x;
}

// want 0 1 3 6 -1 -1
EACH(coherent_forms) {
    int sum = 0, k = 0;
    cif (x > 3)
        return -1;
    cfor (int j = 0; j < x; j++)
        sum += j;
    cwhile (k < x)
        k++;
    cdo {
        sum += k;
    } while (false);
    return sum;
}

// want 0 10 11
EACH(short_circuits) {
    int second = 0, third = 0;
    bool found = x == 0 || (second++, x == 1) || third++ == 0;
    return found ? 10 * second + third : -1;
}

// want 55 3
ONCE(goto_makes_a_loop) {
    uniform int k = 0, sum = 0;
again:
    sum += ++k;
    if (k < id[10])
        goto again;
    out[0] = sum;
    for (k = 0; k < 10; k++)
        for (uniform int j = 0; j < 10; j++)
            if (j * k == 24)
                goto found;
found:
    out[1] = k;
}

// want 11 1
ONCE(uniform_variable_passes_through_both_arms) {
    uniform int both = 0, first = 0;
    if (id[programIndex] == 0)
        both += 1;
    else
        both += 10;
    if (id[programIndex] >= 0)
        first += 1;
    else
        first += 10;
    out[0] = both;
    out[1] = first;
}

// want 0 1 3 6 10
EACH(unrolled) {
    int sum = 0;
#pragma unroll 3
    for (int k = 1; k <= x; k++)
        sum += k;
#pragma unroll
    for (uniform int k = -2; k <= 2; k++)
        sum += k;
    return sum;
}
