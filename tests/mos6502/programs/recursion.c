#include "print.h"

APART int16_t ackermann(int16_t m, int16_t n) {
    return m == 0 ? n + 1 : n == 0 ? ackermann(m - 1, 1) : ackermann(m - 1, ackermann(m, n - 1));
}

/* Far deeper than the processor's stack. */
APART int32_t deep(int16_t n) { return n ? (deep(n - 1) ^ n) + n / 3 : 1; }

APART int16_t odd(int16_t n);
APART int16_t even(int16_t n) { return n ? odd(n - 1) * 3 % 101 : 1; }
APART int16_t odd(int16_t n) { return n ? even(n - 1) + 2 : 0; }

APART void fill(uint8_t *bytes, int16_t count, uint8_t first) {
    while (count--) *bytes++ = first++;
}

APART int32_t large_frames(int16_t depth) {
    uint8_t below[400], above[400];
    fill(below, 400, depth), fill(above, 400, 3 * depth);
    int32_t inner = depth ? large_frames(depth - 1) : 0;
    return 3 * inner + below[399] + above[300] + below[depth];
}

APART int32_t growing(int16_t n) {
    int32_t sum = 0;
    for (int16_t round = 1; round <= 2; round++) {
        uint8_t bytes[n + round];
        fill(bytes, n + round, n);
        if (n && round == 1) sum += growing(n - 1);
        sum += bytes[n];
    }
    return sum;
}

APART int16_t aligned(int16_t depth) {
    _Alignas(32) uint8_t bytes[5];
    uint8_t *volatile where = bytes;
    return ((uintptr_t)where & 31) + (depth ? aligned(depth - 1) + 1 : 0);
}

int main(void) {
    SHOW(ackermann(HIDDEN(2), 100));
    SHOW(deep(HIDDEN(1500)));
    SHOW(even(HIDDEN(301)));
    SHOW(large_frames(HIDDEN(6)));
    SHOW(growing(HIDDEN(90)));
    SHOW(aligned(HIDDEN(3)));
    return 0;
}
