/* The programs print what they compute, and must print the same on the host, whose `int` is wider. */
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#define APART __attribute__((noinline))

int putchar(int);

APART static void print(const char *name, int64_t value) {
    while (*name) putchar(*name++);
    putchar(' ');
    for (int shift = 60; shift >= 0; shift -= 4) putchar("0123456789abcdef"[value >> shift & 15]);
    putchar('\n');
}

#define SHOW(value) print(#value, (value))

static volatile int16_t zero;
/* A number that the compiler cannot see. */
#define HIDDEN(number) ((number) + zero)
