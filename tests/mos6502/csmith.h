/* What Csmith's programs need of their runtime, with no C library. */
#include <float.h>
#include <limits.h>
#include <stdint.h>

#define STATIC static
#define FUNC_NAME(name) safe_##name
#define LOG_INDEX
#define LOG_EXEC
#define UNDEFINED(value) (value)
/* Only its functions on floats need these, and no program here calls one. */
float fabsf(float);
double fabs(double);
#include "safe_math.h"

int putchar(int);

static uint32_t crc32_context;

#define printf(...) 0
#define strcmp(...) 1
#define platform_main_begin()
#define crc32_gentab()
#define transparent_crc(value, ...) mix(value)

__attribute__((noinline)) static void mix(uint64_t value) {
    crc32_context = (crc32_context ^ value) * 16777619 + (value >> 32);
}

static void platform_main_end(uint32_t sum, int is_verbose) {
    for (; sum; sum >>= 4) putchar('a' + (sum & 15));
}
