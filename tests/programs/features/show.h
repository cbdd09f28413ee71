// What the programs here share.
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define OPAQUE __attribute__((noinline))

static uint64_t digest;

// Adds bytes to what the next report prints.
OPAQUE static void note_bytes(const void *bytes, size_t count) {
  for (size_t i = 0; i < count; i++)
    digest = (digest ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3 + 1;
}

OPAQUE static void note(uint64_t number) { note_bytes(&number, sizeof number); }

OPAQUE static void report(const char *name) {
  printf("%s %016llx\n", name, (unsigned long long)digest);
  digest = 0;
}

// The same numbers on every run, with long runs of ones and zeros among them.
OPAQUE static uint64_t next(void) {
  static uint64_t state = 7;
  state = state * 6364136223846793005 + 1442695040888963407;
  uint64_t bits = state ^ state >> 29;
  switch (state >> 61) {
  case 0: return 0;
  case 1: return ~0ull;
  case 2: return bits >> (state >> 40 & 63);
  default: return bits;
  }
}
