// launch and sync.

static task void square(uniform double out[]) { out[taskIndex] = taskIndex * taskIndex + taskCount; }

// want 5 6 9 14 21
ONCE(return_waits_for_tasks) { launch[n] square(out); }

static task void coordinates(uniform double out[]) {
    out[taskIndex] = 100 * taskIndex2 + 10 * taskIndex1 + taskIndex0 + 1000 * (taskCount0 - 3);
}

// want 0 1 2 10 11 12 100 101 102 110 111 112
ONCE(three_dimensions) { launch[3, 2, 2] coordinates(out); }

static task void add(uniform double *uniform to, uniform int amount) { *to += amount; }

// want 27
ONCE(sync_orders_launches) {
    out[0] = 1;
    for (uniform int k = 0; k < 3; k++) {
        launch add(out, k + 1);
        sync;
        out[0] *= k == 2 ? 1 : 2;
    }
    out[0] += 12;
}

static task void leaf(uniform int *uniform count) { atomic_add_global(count, 1); }
static task void branch(uniform int *uniform count) { launch[taskIndex + 1] leaf(count); }

// want 10
ONCE(tasks_launch_tasks) {
    uniform int count = 0;
    launch[id[4]] branch(&count);
    sync;
    out[0] = count;
}

static task void report(uniform double out[], int lane) {
    out[0] = extract(lane, 2);
    out[1] = threadIndex >= 0 && threadIndex < threadCount ? 1 : 0;
}

// want 20 1
ONCE(varying_argument) { launch report(out, 10 * id[programIndex]); }
