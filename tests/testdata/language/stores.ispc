// The sides of a varying if store to the same elements.

// want 0 1 -2 30 4 -5 60 7 -8 90 10 -11
ONCE(chain_of_else_ifs) {
    foreach (i = 0 ... n) {
        if (id[i] % 3 == 0)
            out[i] = 10 * id[i];
        else if (id[i] % 3 == 1)
            out[i] = sqrt((double)id[i] * id[i]);
        else
            out[i] = -id[i];
    }
}

// want 7 1 2 7 1 2 7 1 2 7
ONCE(a_side_that_stores_nothing) {
    for (uniform int k = 0; k < n; k++)
        out[k] = 7;
    foreach (i = 0 ... n) {
        if (id[i] % 3 == 1)
            out[i] = 1;
        if (id[i] % 3 == 2)
            out[i] = 2;
    }
}

// want 100 1 102 3 104 5 106 7 108 9
ONCE(stored_and_then_updated) {
    foreach (i = 0 ... n) {
        out[i] = id[i];
        if (id[i] % 2 == 0)
            out[i] += 100;
    }
}

static noinline void fill_from_next(uniform double to[], const uniform double next[], const uniform int id[], uniform int n) {
    foreach (i = 0 ... n) {
        if (id[i] % 2 == 1)
            to[i] = id[i];
        else
            to[i] = next[i];
    }
}

// The else side reads what the other has just written in the next lane.
// want 1 1 3 3 5 5 7 7 9 9
ONCE(else_reads_what_then_wrote) { fill_from_next(out, out + id[1], id, n); }

static noinline void two_arrays(uniform double p[], uniform double q[], const uniform int id[], uniform int n) {
    foreach (i = 0 ... n) {
        if (id[i] % 2 == 0) {
            p[i] = 1;
            q[i] = 2;
        } else {
            q[i] = 3;
            p[i] = 4;
        }
    }
}

// want 2 4 2 4 2 4 2 4 2 4
ONCE(two_names_for_one_array) { two_arrays(out, out + id[0], id, n); }

static noinline void add_rows(uniform double sum[], const uniform double rows[], uniform int count, uniform int n) {
    foreach (i = 0 ... n)
        for (uniform int r = 0; r < count; r++)
            sum[i] += rows[r * n + i];
}

// want 0 3 6 9 12 15 18 21 24 27
ONCE(summed_in_place_by_an_inner_loop) {
    uniform double rows[30];
    foreach (i = 0 ... 30)
        rows[i] = id[i % 10];
    foreach (i = 0 ... n)
        out[i] = 0;
    add_rows(out, rows, id[3], n);
}

// The sums are the second row, which has the first added to it when it is read.
// want 1 1 1 1 1 1 1 1 1 4 4 4 4 4 4 4 4 4
ONCE(summed_into_one_of_the_rows) {
    foreach (i = 0 ... n)
        out[i] = 1;
    add_rows(out + 9, out, id[2], id[9]);
}
