/* Loops that clang vectorises. With no arguments, runs each once and prints a hash of the data.
   With a name and a count, runs that loop so many times. */

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { N = 1003 };

#define ARRAYS(type, name) type name##a[4 * N], name##b[4 * N], name##c[4 * N];
struct {
    ARRAYS(uint8_t, u8) ARRAYS(int16_t, i16) ARRAYS(int32_t, i32) ARRAYS(uint32_t, u32)
    ARRAYS(uint64_t, u64) ARRAYS(float, f32) ARRAYS(double, f64)
    uint64_t total;
} d;

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* Each does its statement for every `i`, with a `sum` of the given type. */
#define LOOPS(X)                                                                                   \
    X(add_words, int, d.u32c[i] = d.u32a[i] + d.u32b[i])                                           \
    X(multiply_words, int, d.u32c[i] = d.u32a[i] * d.u32b[i])                                      \
    X(multiply_bytes, int, d.u8c[i] = d.u8a[i] * d.u8b[i])                                         \
    X(multiply_quads, int, d.u64c[i] = d.u64a[i] * 40503 + (d.u64b[i] >> 9))                       \
    X(saxpy, int, d.f32c[i] = d.f32a[i] * n + d.f32b[i])                                           \
    X(stencil, int, d.f64c[i] = (d.f64a[i] + d.f64a[i + 1] + d.f64a[i + 2]) * 0.25)                \
    X(clamp_floats, int, d.f32c[i] = MIN(MAX(d.f32a[i], -9.0f), 9.0f))                             \
    X(float_extremes, int, d.f32c[i] = fmaxf(d.f32a[i], fabsf(d.f32b[i])))                         \
    X(complex_product, int,                                                                        \
      d.f32c[2 * i] = d.f32a[2 * i] * d.f32b[2 * i] - d.f32a[2 * i + 1] * d.f32b[2 * i + 1];       \
      d.f32c[2 * i + 1] = d.f32a[2 * i] * d.f32b[2 * i + 1] + d.f32a[2 * i + 1] * d.f32b[2 * i])   \
    X(sum_words, uint32_t, sum += d.u32a[i])                                                       \
    X(sum_bytes, uint32_t, sum += d.u8a[i])                                                        \
    X(sum_widened, int64_t, sum += d.i32a[i])                                                      \
    X(dot_product, uint32_t, sum += d.i16a[i] * d.i16b[i])                                         \
    X(sum_differences, int, sum += abs(d.u8a[i] - d.u8b[i]))                                       \
    X(greatest, int32_t, sum = MAX(sum, d.i32a[i]))                                                \
    X(greatest_unsigned, uint32_t, sum = MAX(sum, d.u32a[i]))                                      \
    X(count_matches, int, sum += d.u8a[i] == (uint8_t)n)                                           \
    X(count_ones, int, sum += __builtin_popcount(d.u32a[i]))                                       \
    X(any_equal, _Bool, if (d.u32a[i] == d.u32b[i]) sum = 1)                                       \
    X(average, int, d.u8c[i] = (d.u8a[i] + d.u8b[i] + 1) >> 1)                                     \
    X(saturate, int, d.u8c[i] = MIN(d.u8a[i] + d.u8b[i], 255))                                     \
    X(blend, int, d.u8c[i] = (d.u8a[i] * d.u8b[i] + d.u8a[i + N] * (255 - d.u8b[i])) >> 8)         \
    X(clamp_to_bytes, int, d.u8c[i] = MIN(MAX(d.i16a[i] >> 5, 0), 255))                            \
    X(clamp_to_shorts, int, d.i16c[i] = MIN(MAX(d.i32a[i] >> 14, -32768), 32767))                  \
    X(upper_case, int, d.u8c[i] = d.u8a[i] >= 'a' && d.u8a[i] <= 'z' ? d.u8a[i] - 32 : d.u8a[i])   \
    X(high_product, int, d.i16c[i] = d.i16a[i] * d.i16b[i] >> 16)                                  \
    X(fixed_point, int, d.i16c[i] = (d.i16a[i] * d.i16b[i] + 0x4000) >> 15)                        \
    X(slide_window, int, d.i16c[i] = (uint16_t)d.i16a[i] >= n ? (uint16_t)d.i16a[i] - n : 0)       \
    X(divide_words, int, d.i32c[i] = d.i32a[i] / 7)                                                \
    X(remainder_bytes, int, d.u8c[i] = d.u8a[i] % 10)                                              \
    X(shift_by_one_count, int, d.u32c[i] = d.u32a[i] >> (n & 31))                                  \
    X(shift_by_each, int, d.u32c[i] = d.u32a[i] << (d.u32b[i] & 31))                               \
    X(rotate, int, d.u32c[i] = (d.u32a[i] << 7 | d.u32a[i] >> 25) ^ d.u32b[i])                     \
    X(swap_bytes, int, d.u32c[i] = __builtin_bswap32(d.u32a[i]))                                   \
    X(widen, int, d.i32c[i] = (int8_t)d.u8a[i])                                                    \
    X(narrow, int, d.u8c[i] = d.u32a[i] >> 3)                                                      \
    X(to_floats, int, d.f32c[i] = d.u8a[i] * 0.5f + d.u32a[i])                                     \
    X(to_doubles, int, d.f64c[i] = d.i32a[i] + (double)d.f32a[i] + d.u32a[i])                      \
    X(to_integers, int, d.i16c[i] = d.f32a[i] * 3.0f)                                              \
    X(choose, int, d.u32c[i] = d.f32a[i] < d.f32b[i] ? d.u32a[i] + 1 : d.u32a[i] * 2)              \
    X(count_up, int, d.u8c[i] = i * 3)

#define DEFINE(name, type, statement)                                                              \
    void name(int n) {                                                                             \
        type sum = 0;                                                                              \
        for (long i = 0; i < n; i++) { statement; }                                                \
        d.total += sum;                                                                            \
    }
LOOPS(DEFINE)

#define ENTRY(name, type, statement) {#name, name},
struct { const char *name; void (*run)(int); } loops[] = {LOOPS(ENTRY) {0}};

int main(int argc, char **argv) {
    unsigned char *bytes = (unsigned char *)&d;
    uint64_t state = 1;
    for (size_t i = 0; i < sizeof d; i++) bytes[i] = (state = state * 6364136223846793005u + 1) >> 56;
    for (int i = 0; i < 4 * N; i++) {
        d.f64a[i] = d.f32a[i] = d.i16a[i] / 1024.0f;
        d.f64b[i] = d.f32b[i] = d.i16b[i] / 1024.0f;
    }
    for (int i = 0; loops[i].name; i++) {
        if (argc == 3 && strcmp(argv[1], loops[i].name)) continue;
        for (long left = argc == 3 ? atol(argv[2]) : 1; left > 0; left--) loops[i].run(N);
        for (size_t at = 0; at < sizeof d; at++) state = state * 31 + bytes[at];
        printf("%s %016llx\n", loops[i].name, (unsigned long long)state);
    }
}
