// Every atomic operation at every width and position in a word, and then some under contention.
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

static union {
  uint64_t words[2];
  unsigned char bytes[16];
} memory;
static volatile int64_t operands[] = {0, 1, -1, 0x7f, 0x80, 0x7fff, 0x8000, 0x80000000, 0x123456789abcdef};
static uint64_t hash;

static void note(uint64_t value) {
  hash = ((hash ^ value) * 31 + memory.words[0]) * 31 + memory.words[1];
  hash ^= hash >> 29;
}

#define EXERCISE(T, order)                                                                    \
  for (T *p = (T *)memory.bytes; p < (T *)(memory.bytes + 16); p++)                           \
    for (int i = 0; i < 81; i++) {                                                            \
      T a = operands[i / 9], b = operands[i % 9], expected = b;                               \
      note(__atomic_exchange_n(p, a, order));                                                 \
      note(__atomic_fetch_min(p, b, order));                                                  \
      note(__atomic_fetch_add(p, b, order));                                                  \
      note(__atomic_fetch_max(p, a, order));                                                  \
      note(__atomic_fetch_nand(p, b, order));                                                 \
      note(__atomic_fetch_xor(p, a, order));                                                  \
      note(__atomic_fetch_sub(p, b, order));                                                  \
      note(__atomic_fetch_and(p, a, order));                                                  \
      note(__atomic_fetch_or(p, b, order));                                                   \
      __atomic_store_n(p, a, __ATOMIC_RELEASE);                                               \
      note(__atomic_compare_exchange_n(p, &expected, ~b, 0, order, __ATOMIC_RELAXED));        \
      note(expected);                                                                         \
      note(__atomic_load_n(p, __ATOMIC_ACQUIRE));                                             \
      __atomic_store_n(p, b, order);                                                          \
      __atomic_thread_fence(__ATOMIC_ACQ_REL);                                                \
      note(__atomic_load_n(p, order));                                                        \
    }                                                                                         \
  printf(#T " %lx\n", hash);

static struct {
  uint8_t bytes[2];
  uint16_t half;
  uint32_t word;
  uint64_t by_exchange;
  float single;
  double twice;
} shared;

static void *count(void *unused) {
  for (int i = 0; i < 20001; i++) {
    __atomic_fetch_add(&shared.bytes[0], 1, __ATOMIC_SEQ_CST);
    __atomic_fetch_sub(&shared.bytes[1], 1, __ATOMIC_RELAXED);
    __atomic_fetch_add(&shared.half, 3, __ATOMIC_SEQ_CST);
    __atomic_fetch_add(&shared.word, 5, __ATOMIC_RELAXED);
    __atomic_fetch_add(&shared.single, 1.0f, __ATOMIC_SEQ_CST);
    __atomic_fetch_sub(&shared.twice, 0.5, __ATOMIC_SEQ_CST);
    uint64_t old = 0;
    while (!__atomic_compare_exchange_n(&shared.by_exchange, &old, old + 7, 1, __ATOMIC_SEQ_CST,
                                        __ATOMIC_SEQ_CST)) {
    }
  }
  return unused;
}

int main(void) {
  memset(&memory, 0xa5, sizeof memory);
  EXERCISE(int8_t, __ATOMIC_SEQ_CST)
  EXERCISE(uint8_t, __ATOMIC_RELAXED)
  EXERCISE(int16_t, __ATOMIC_RELAXED)
  EXERCISE(uint16_t, __ATOMIC_SEQ_CST)
  EXERCISE(int32_t, __ATOMIC_SEQ_CST)
  EXERCISE(uint32_t, __ATOMIC_RELAXED)
  EXERCISE(int64_t, __ATOMIC_RELAXED)
  EXERCISE(uint64_t, __ATOMIC_SEQ_CST)

  static unsigned __int128 wide;
  unsigned __int128 step = (unsigned __int128)operands[8] << 40, guess = step;
  __atomic_store_n(&wide, -step, __ATOMIC_SEQ_CST);
  note(__atomic_fetch_sub(&wide, step, __ATOMIC_SEQ_CST) >> 50);
  note(__atomic_fetch_xor(&wide, step, __ATOMIC_RELAXED) >> 50);
  note(__atomic_fetch_or(&wide, step << 9, __ATOMIC_RELAXED) >> 50);
  note(__atomic_fetch_nand(&wide, step << 3, __ATOMIC_RELAXED) >> 50);
  note(__atomic_fetch_and(&wide, step << 5, __ATOMIC_RELAXED) >> 50);
  for (int i = 0; i < 2; i++)
    note(__atomic_compare_exchange_n(&wide, &guess, ~step, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST));
  note(__atomic_exchange_n(&wide, guess, __ATOMIC_SEQ_CST) >> 50);
  note(__atomic_load_n(&wide, __ATOMIC_ACQUIRE) >> 50);
  printf("wide %lx\n", hash);

  pthread_t threads[3];
  for (int i = 0; i < 3; i++) pthread_create(&threads[i], 0, count, 0);
  for (int i = 0; i < 3; i++) pthread_join(threads[i], 0);
  printf("%d %d %d %d %ld %g %g\n", shared.bytes[0], shared.bytes[1], shared.half, shared.word,
         shared.by_exchange, shared.single, shared.twice);
}
