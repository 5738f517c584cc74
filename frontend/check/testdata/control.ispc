void branches(int a, uniform int n) {
    break; /* ERROR "inside a loop or a switch" */
    continue; /* ERROR "inside a loop" */
    case 1:; /* ERROR "inside a switch" */
    switch (a) {
    case 1:
    case 2 - 1: /* ERROR "already has this case" */
    case n: /* ERROR "integer constant" */
    default:
    default: /* ERROR "already has this case" */
        continue; /* ERROR "inside a loop" */
    }
    // The body is checked though its condition is wrong.
    if (b) /* ERROR "not declared" */
        n = a; /* ERROR "which is uniform" */
}

void foreaches(int a, uniform int n) {
    foreach (i = 0 ... a) {} /* ERROR "range of a foreach" */
    foreach (i = 0 ... n) {
        break; /* ERROR "out of a foreach" */
        return; /* ERROR "inside a foreach" */
        foreach (j = 0 ... n) {} /* ERROR "inside another" */
        foreach_active (lane) { continue; }
        while (a) break;
    }
    foreach_unique (v in n) {} /* ERROR "needs a varying" */
}

void gotos(int a, uniform int n) {
again:
    if (n)
        goto again;
    if (a)
        goto again; /* ERROR "under varying control flow" */
    while (n) {
        goto again; /* ERROR "under varying control flow" */
        if (a)
            break;
    }
    while (n) {
        while (a)
            break;
        goto again;
    }
    goto nowhere; /* ERROR "no label" */
    goto inside;
    if (a) {
    inside:; /* ERROR "that the jump would skip" */
    }
again:; /* ERROR "already has a label" */
}

int outlives(bool on) {
    unmasked { int all = on ? -1 : 0; }
    { int inner = all; }
    return inner; /* ERROR "not declared" */
}
