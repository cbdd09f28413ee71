/* Inputs for the kernels. The seed is volatile, so that no compiler can work out their results. */
static volatile unsigned seed = 12345;

static unsigned next_random(void) {
    unsigned x = seed;
    x ^= x << 7;
    x ^= x >> 9;
    x ^= x << 8;
    seed = x;
    return x;
}
