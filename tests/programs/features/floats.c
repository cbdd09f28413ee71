// Each comparison as a value, a choice and a branch, and each conversion, at every precision.
#include <math.h>
#include <stdint.h>
#include <stdio.h>

static volatile double values[] = {0.0, -0.0, 1.5, -2.75, 3e9, 1e18, INFINITY, NAN};
static volatile int64_t integers[] = {0, -1, 0x7fffffff, 0x80000001, INT64_MAX, INT64_MIN + 1025};

#define TEST(holds)                          \
  printf("%d %ld %Lg ", holds, (holds) ? integers[2] : 9, (long double)((holds) ? a : b)); \
  if (holds) putchar('y');

#define BOTH_WAYS(holds) TEST(holds) TEST(!(holds))

#define EXERCISE(T, name, suffix)                                                              \
  __attribute__((noinline)) static void compare_##name(T a, T b) {                             \
    BOTH_WAYS(a == b) BOTH_WAYS(a < b) BOTH_WAYS(a <= b) BOTH_WAYS(a > b) BOTH_WAYS(a >= b)    \
    BOTH_WAYS(islessgreater(a, b)) BOTH_WAYS(isunordered(a, b))                                \
    if (isfinite(a) && isfinite(b) && b != 0) {                                                \
      T results[] = {a + b, a - b, a * b, a / b, -a, fabs##suffix(a), copysign##suffix(a, b),  \
                     sqrt##suffix(fabs##suffix(b)), floor##suffix(a), fmod##suffix(a, b),      \
                     fma##suffix(a, b, a), fma##suffix(-a, b, b), fma##suffix(a, a, -b)};      \
      for (int i = 0; i < 13; i++) printf(" %La", (long double)results[i]);                    \
    }                                                                                          \
    puts("");                                                                                  \
  }                                                                                            \
  __attribute__((noinline)) static void convert_##name(T a, int64_t n) {                       \
    if (fabs(a) < 100) printf("%d %d ", (int8_t)a, (int32_t)a);                                \
    if (a >= 0 && a < 4e9) printf("%lu ", (uint64_t)(uint32_t)a);                              \
    if (isfinite(a)) printf("%ld %ld ", (int64_t)a, (int64_t)((__int128)a >> 3));              \
    if (a >= 0 && a < 2e18) printf("%lu ", (uint64_t)(a * 9));                                 \
    T results[] = {(uint8_t)n, (int16_t)n, (int32_t)n, (uint32_t)n, n, (uint64_t)n,            \
                   (__int128)n * 5, (float)a, (double)a};                                      \
    for (int i = 0; i < 9; i++) printf(" %La", (long double)results[i]);                       \
    puts("");                                                                                  \
  }

EXERCISE(float, single, f)
EXERCISE(double, twice, )
EXERCISE(long double, extended, l)

int main(void) {
  for (int i = 0; i < 64; i++) {
    double a = values[i / 8], b = values[i % 8];
    compare_single(a, b), compare_twice(a, b), compare_extended(a, b);
    convert_single(a, integers[i % 6]), convert_twice(a, integers[i % 6]);
    convert_extended(a, integers[i % 6]);
  }
}
