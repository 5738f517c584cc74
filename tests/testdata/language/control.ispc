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

// want 22 11 22 11
EACH(declarations_that_a_switch_passes_over) {
    switch (programCount & 1) {
        int first;
    case 1:
        break;
        int second;
    case 0:
        if (x & 1)
            first = second = 1;
        else
            first = second = 2;
        return 10 * first + second;
    }
    return -1;
}

// Lanes that share a section run it together, whether or not the function has a goto.
// want 2
ONCE(varying_switch_beside_a_goto) {
    uniform int visits = 0, rounds = 0;
again:
    switch (id[programIndex] & 1) {
    case 0:
    case 1:
        visits++;
    }
    if (++rounds < 2)
        goto again;
    out[0] = visits;
}

static noinline uniform int guardedProduct(uniform int a) {
    if (a < 32768 && a * 65536 > 0)
        return 1;
    return a >= 32768 ? 2 : 3;
}

// want 1 2 2 3
ONCE(overflow_that_a_test_guards) {
    out[0] = guardedProduct(id[5]);
    out[1] = guardedProduct(id[1] * 32768);
    out[2] = guardedProduct(50000);
    out[3] = guardedProduct(id[0]);
}
