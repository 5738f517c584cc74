// Runs the trials of operations_test.go. Each request on standard input is the
// number of a function and its four buffers, each with its size. The buffers end
// at an inaccessible page, and the first is written back after the call.
#include <stdint.h>
#include <stdio.h>
#include <sys/mman.h>

enum { BUFFERS = 4, ROOM = 1 << 16 };

extern void (*trials[])(char *, char *, char *, char *);

int main(void) {
    char *ends[BUFFERS], *starts[BUFFERS];
    for (int i = 0; i < BUFFERS; i++) {
        ends[i] = (char *)mmap(0, 2 * ROOM, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) + ROOM;
        if (mprotect(ends[i], ROOM, PROT_NONE) != 0)
            return 1;
    }
    uint32_t number, size;
    while (fread(&number, sizeof number, 1, stdin) == 1) {
        for (int i = 0; i < BUFFERS; i++) {
            if (fread(&size, sizeof size, 1, stdin) != 1)
                return 1;
            starts[i] = ends[i] - size;
            if (fread(starts[i], 1, size, stdin) != size)
                return 1;
        }
        trials[number](starts[0], starts[1], starts[2], starts[3]);
        fwrite(starts[0], 1, ends[0] - starts[0], stdout);
        fflush(stdout);
    }
    return 0;
}
