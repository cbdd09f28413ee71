// Values of each type at addresses that are less aligned than they are.
#include <stdint.h>
#include <stdio.h>

#define EXERCISE(T, name, alignment)                                            \
  typedef T __attribute__((aligned(alignment))) name##_type;                    \
  __attribute__((noinline)) static long name(name##_type *p, long value) {      \
    p[1] = p[0] / 3 + (T)value;                                                 \
    return p[2] < 0 ? -1 : (long)(p[2] > 1e15 ? 7 : p[2]);                      \
  }

EXERCISE(int16_t, signed_half, 1)
EXERCISE(uint16_t, half, 1)
EXERCISE(int32_t, signed_word, 2)
EXERCISE(uint32_t, word, 1)
EXERCISE(int64_t, by_bytes, 1)
EXERCISE(uint64_t, by_words, 4)
EXERCISE(__int128, wide, 2)
EXERCISE(float, single, 1)
EXERCISE(double, twice, 4)

static _Alignas(16) unsigned char bytes[80];

#define RUN(name, offset)                                     \
  for (int i = 0; i < 80; i++) bytes[i] = (i + seed) * 37 % 251; \
  printf("%ld ", name((void *)(bytes + offset), seed));       \
  for (int i = 0; i < 80; i++) printf("%02x", bytes[i]);      \
  puts("");

int main(void) {
  for (int seed = 0; seed < 8; seed++) {
    RUN(signed_half, 1) RUN(half, 3) RUN(signed_word, 2) RUN(word, 1) RUN(by_bytes, 5)
    RUN(by_words, 4) RUN(wide, 6) RUN(single, 3) RUN(twice, 4)
  }
}
