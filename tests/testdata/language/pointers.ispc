// Pointers, references and the heap.

static const uniform int primes[6] = {2, 3, 5, 7, 11, 13};

// want 5 8 12 18
EACH(varying_pointer_to_uniform_data) {
    const uniform int *p = primes + x;
    int first = *p++;
    return first + *p;
}

// want 4 3 2 1
EACH(difference_and_order) {
    const uniform int *p = &primes[x], *q = &primes[4];
    return p < q ? q - p : -1;
}

// want 1 0 1 0
EACH(pointer_to_varying_data) {
    int a = 0, b = 0;
    varying int *p = x % 2 ? &b : &a;
    *p += 1;
    return a;
}

// want -1 3 -1 7
EACH(null_in_inactive_lanes) {
    const uniform int *p = NULL;
    if (x % 2)
        p = &primes[x];
    return p != NULL ? *p : -1;
}

// want 4 3 2 1
EACH(bytes_of_a_word) {
    uniform uint32 word = 0x01020304;
    void *uniform raw = &word;
    return ((uniform uint8 *uniform)raw)[x];
}

// want 9 5
ONCE(pointer_to_pointer) {
    uniform int a = 4, b = 5;
    uniform int *uniform p = &b;
    uniform int *uniform *uniform pp = &p;
    *pp = &a;
    **pp += b;
    out[0] = a;
    out[1] = b;
}

static void swap(int &a, int &b) {
    int kept = a;
    a = b;
    b = kept;
}

// want 2 12 22 23 24
EACH(references_under_a_mask) {
    int low = x, high = 2;
    int &alias = low;
    if (low > high)
        swap(alias, high);
    return 10 * low + high;
}

static noinline void add_twice(int &sum, const int &step) {
    sum += step;
    sum += step;
}

// want 0 4 8
EACH(two_references_to_one_variable) {
    add_twice(x, x);
    return x;
}

struct Node {
    int value;
    uniform Node *next;
};

// want 60 50 30 0
EACH(lists_of_different_lengths) {
    uniform Node nodes[3];
    for (uniform int k = 0; k < 3; k++) {
        nodes[k].value = 10 * (k + 1);
        nodes[k].next = k < 2 ? &nodes[k + 1] : NULL;
    }
    uniform Node *p = NULL;
    if (x < 3)
        p = &nodes[x];
    int sum = 0;
    for (; p; p = p->next)
        sum += p->value;
    return sum;
}

// want 4950 8
ONCE(uniform_new) {
    uniform int *uniform items = uniform new uniform int[id[100]];
    uniform Node *uniform node = uniform new uniform Node(8, NULL);
    foreach (i = 0 ... 100)
        items[i] = i;
    int sum = 0;
    foreach (i = 0 ... 100)
        sum += items[99 - i];
    out[0] = reduce_add(sum);
    out[1] = node->value;
    delete[] items;
    delete node;
}

// want 0 2 6 12
EACH(each_lane_allocates_its_own) {
    uniform int *own = new uniform int[x + 1];
    for (int k = 0; k <= x; k++)
        own[k] = 2 * k;
    int sum = 0;
    for (int k = 0; k <= x; k++)
        sum += own[k];
    delete[] own;
    return sum;
}

struct Spot { int x, y; };

// want 0 15 0 15
ONCE(new_counts_soa_blocks) {
    soa<8> Spot *uniform a = uniform new soa<8> Spot[id[2]];
    soa<8> Spot *uniform b = uniform new soa<8> Spot[id[2]];
    foreach (i = 0 ... 16)
        a[i].x = a[i].y = b[i].x = b[i].y = i;
    out[0] = a[0].x, out[1] = a[15].y, out[2] = b[0].x, out[3] = b[15].y;
    out[0] += abs((uniform int64)&b[0].x - (uniform int64)&a[0].x) < 2 * 8 * 8;
    delete[] a;
    delete[] b;
}
