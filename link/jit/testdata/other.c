// What program.c takes from another object.
int shared_counter = 100;
const short squares[] = {0, 1, 4, 9};
int twice(int x) { return 2 * x + shared_counter; }
int overridden(void) { return 2; }
