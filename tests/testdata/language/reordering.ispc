// Accesses that must keep their order, and lanes that must keep their number, when gangs run together.

// slowly gives back a small whole number, by a chain long enough for gangs to be interleaved.
static inline float slowly(float x) {
    for (uniform int k = 0; k < 6; k++)
        x = sqrt(x * x) / 2 + x / 2;
    return x;
}

struct Point {
    float x, y, z;
};

static noinline void updatePoints(uniform Point p[], const uniform int from[], uniform int n) {
    foreach (i = 0 ... n) {
        p[i].x = from[i];
        p[i].y += 2;
        p[i].z = p[i].x * 3;
    }
}

// want 0 2 0 1 2 3 2 2 6
ONCE(field_read_back_between_stores) {
    uniform Point p[3] = {{9, 0, 0}, {9, 0, 0}, {9, 0, 0}};
    updatePoints(p, id, n / 3);
    for (uniform int i = 0; i < n; i++)
        out[i] = ((uniform float *uniform)p)[i];
}

static noinline uniform int mostVisits(uniform float to[], const uniform float from[], uniform int n) {
    uniform int visits[1024], most = 0;
    for (uniform int i = 0; i < n; i++)
        visits[i] = 0;
    foreach (i = 0 ... n) {
        int before = visits[i]++;
        to[i] = slowly(from[before]);
    }
    for (uniform int i = 0; i < n; i++)
        most = max(most, visits[i]);
    return most;
}

// want 1
ONCE(no_store_repeats_when_a_gather_meets_the_output) {
    uniform float data[1024] = {0};
    out[0] = mostVisits(data + id[0], data, 12 * programCount + n);
}

static noinline void extendByGangs(uniform float to[], const uniform float from[], const uniform int64 at[], uniform int64 last, uniform int n) {
    foreach (i = 0 ... n)
        to[i] = slowly(from[min(max(at[i], (int64)0), last)]) + 1;
}

// want 12
ONCE(index_clamped_to_the_greatest_int64) {
    uniform float data[1024] = {0};
    uniform int64 at[1024];
    foreach (i = 0 ... 1024)
        at[i] = i;
    extendByGangs(data + programCount * n, data, at, INT64_MAX - n, 12 * programCount * n);
    out[0] = data[12 * programCount];
}

// want 1 1 1 1
EACH(table_that_ends_within_a_gang) {
    uniform int table[programCount + 2];
    for (uniform int k = 0; k < programCount + 2; k++)
        table[k] = 3 * k;
    int k = (x & 1) * programCount + programIndex;
    if (k < programCount + 2)
        return table[k] == 3 * k;
    return 1;
}

// want 1 1
ONCE(scatter_to_an_array_that_ends_within_a_gang) {
    uniform int counts[programCount + 2] = {0};
    int k = min(id[programIndex & 1] + 1, 1) * programCount + programIndex;
    if (k < programCount + 2)
        counts[k]++;
    out[0] = counts[programCount];
    out[1] = counts[programCount + 1];
}

// want 1 0
ONCE(unmasked_store_reaches_the_end_of_its_gang_and_no_further) {
    uniform uint8 bytes[256] = {0};
    foreach (i = 0 ... id[1]) {
        unmasked { bytes[i] = 1; }
    }
    out[0] = bytes[programCount - id[1]];
    out[1] = bytes[programCount * id[1]];
}

// want 3 3 3 3
ONCE(count_of_gangs_beside_bytes) {
    uniform uint8 bytes[256];
    uniform int end = 2 * programCount + id[1];
    int gangs = 0;
    for (uniform int first = 0; first < end; first += programCount) {
        int i = first + programIndex;
        if (i < end)
            bytes[i] = 3;
        gangs += id[1];
    }
    out[0] = reduce_min(gangs);
    out[1] = reduce_max(gangs);
    out[2] = bytes[id[0]];
    out[3] = bytes[end - 1];
}

static noinline void fillRows(uniform float to[], const uniform float from[], uniform int rows, uniform int n) {
    for (uniform int r = 0; r < rows; r++)
        foreach (i = 0 ... n) {
            unmasked {
                float sum = r;
                for (uniform int k = 0; k < rows; k++)
                    sum += from[k * n + i];
                to[r * n + i] = sum;
            }
        }
}

// want 0 1 2 3
ONCE(rows_overwrite_what_the_one_before_spills) {
    uniform float to[512], from[512] = {0};
    uniform int length = programCount + id[1];
    fillRows(to, from, n, length);
    for (uniform int r = 0; r < n; r++)
        out[r] = to[r * length];
}

// want 1 0
ONCE(lanes_of_a_count_seen_in_the_next_round) {
    uniform int8 marks[192] = {0};
    marks[id[0]] = 1;
    int count = 0;
    for (uniform int round = 0; round < n; round++) {
        foreach (i = 0 ... 192)
            if (marks[i] > 1)
                count++;
        out[0] = extract(count, 0);
        out[1] = extract(count, programCount - 1);
        foreach (i = 0 ... 192)
            if (marks[i] > 0)
                count++;
    }
}

// want 10 0 10 0
EACH(table_field_that_is_never_in_bounds) {
    static const uniform int table[4] = {1, 2, 3, 4};
    int sum = 0;
    for (uniform int column = 0; column < 16; column++)
        if (x % 2 * 16 + column < 4)
            sum += table[x % 2 * 16 + column];
    return sum;
}

struct BytePair {
    uint8 low, high;
};

// want 1 2 3
ONCE(pairs_of_bytes_from_an_odd_address) {
    const uniform BytePair *uniform pairs = (const uniform BytePair *uniform)((const uniform uint8 *uniform)id + 1);
    foreach (i = 0 ... n) {
        int k = id[2 * i + 1];
        out[i] = pairs[k].low + pairs[k].high;
    }
}

static noinline void copyPairs(uniform int a[], const uniform int b[], uniform int c[], uniform int n) {
    foreach (i = 0 ... n & 255) {
        int odd = a[2 * i + 1];
        a[2u * i] = b[2 * i];
        c[2 * i] = a[2 * i] + odd;
        c[2 * i + 1] = b[2 * i + 1];
    }
}

// want 0 1 2 3 4 5
ONCE(element_stored_by_an_unsigned_index_and_read_by_a_signed_one) {
    uniform int room[2048] = {0};
    copyPairs(room, id, room + 1024 * id[1], n / 2);
    for (uniform int i = 0; i < n; i++)
        out[i] = room[1024 + i];
}

static noinline void addIfFlagged(uniform float xs[], const uniform int *uniform p, uniform int n) {
    foreach (i = 0 ... n) {
        float x = xs[i];
        bool flagged = x < 0;
        int sum = 0;
        while (x > 1) {
            x = floor(sqrt(x));
            int term = 1;
            unmasked {
                if (flagged)
                    term = *p;
            }
            sum += term;
        }
        xs[i] = sum;
    }
}

// want 0 3
ONCE(unmasked_load_in_a_loop_that_its_gang_does_not_enter) {
    uniform float xs[8 * programCount];
    foreach (i = 0 ... 8 * programCount)
        xs[i] = i < programCount ? -1 : 16;
    addIfFlagged(xs, n > 2 ? id : NULL, 4 * n * programCount);
    out[0] = xs[0];
    out[1] = xs[programCount];
}

// want 15
ONCE(vectors_that_hang_over_the_end_of_a_local_array) {
    uniform int numbers[programCount + 2];
    for (uniform int k = 0; k < programCount + 2; k++)
        numbers[k] = id[k];
    int sum = 0;
    if (programIndex < id[1])
        for (uniform int k = 0; k < id[6]; k++)
            sum += *(varying int *uniform)&numbers[k];
    out[0] = extract(sum, 0);
}
