// Integers of unusual widths, and the builtins that work on bits.
#include "show.h"

#ifdef __x86_64__
typedef unsigned _BitInt(320) widest;
#else
typedef unsigned __int128 widest;
#endif

OPAQUE static void note_wide(widest number) {
  for (unsigned shift = 0; shift < 8 * sizeof number; shift += 64)
    note(number >> shift);
}

OPAQUE static widest next_wide(void) {
  widest number = 0;
  for (int word = 0; word < 5; word++)
    number = number << 64 | next();
  return number;
}

#define WIDTH(bits)                                                                            \
  OPAQUE static void width_##bits(unsigned _BitInt(bits) a, unsigned _BitInt(bits) b) {        \
    signed _BitInt(bits) x = a, y = b, result;                                                 \
    unsigned _BitInt(bits) unsigned_result;                                                    \
    unsigned count = (unsigned)next() % bits;                                                  \
    note_wide(a + b), note_wide(a - b), note_wide(a * b), note_wide(a & ~b), note_wide(-a);    \
    note_wide(a << count), note_wide(a >> count), note_wide(x >> count);                       \
    note(a < b), note(x < y), note(a == b), note_wide(x > y ? x : y);                          \
    if (b != 0 && y != -1)                                                                     \
      note_wide(a / b), note_wide(a % b), note_wide(x / y), note_wide(x % y);                  \
    note_wide(a / 3), note_wide(x % 3);                                                        \
    note(__builtin_add_overflow(x, y, &result)), note_wide(result);                            \
    note(__builtin_sub_overflow(a, b, &unsigned_result)), note_wide(unsigned_result);          \
    note(__builtin_mul_overflow(a, b, &unsigned_result)), note_wide(unsigned_result);          \
    note(__builtin_popcountg(a)), note(__builtin_clzg(a, bits)), note(__builtin_ctzg(a, bits)); \
    note_wide(__builtin_elementwise_add_sat(x, y)), note_wide(__builtin_elementwise_sub_sat(a, b)); \
    double rounded = x, half = a >> 1;                                                         \
    note_bytes(&rounded, sizeof rounded), note_wide((unsigned _BitInt(bits))half);             \
    note_wide((signed _BitInt(bits))(rounded / 4));                                            \
  }
#define RUN(bits)                                                                              \
  for (int round = 0; round < 300; round++) {                                                  \
    widest a = next_wide(), b = next_wide();                                                   \
    width_##bits(a, b >> (round % 3 ? 0 : round % 128));                                       \
  }                                                                                            \
  report(#bits);

#ifdef __x86_64__
#define EACH(DO) DO(7) DO(24) DO(33) DO(64) DO(65) DO(128) DO(129) DO(256) DO(300)
#else
#define EACH(DO) DO(7) DO(24) DO(33) DO(64) DO(65) DO(128)
#endif
EACH(WIDTH)

OPAQUE static void builtins(uint64_t a, uint64_t b) {
  long long product;
  int narrow;
  __int128 wide;
  note(__builtin_bswap16(a)), note(__builtin_bswap32(a)), note(__builtin_bswap64(a));
  note(__builtin_bitreverse8(a)), note(__builtin_bitreverse32(a)), note(__builtin_bitreverse64(a));
  note(__builtin_rotateleft8(a, b)), note(__builtin_rotateright16(a, b));
  note(__builtin_rotateleft32(a, b)), note(__builtin_rotateright64(a, b));
  note(__builtin_parityll(a)), note(__builtin_ffs(a)), note(__builtin_clrsbll(a));
  note(__builtin_mul_overflow((long long)a, (long long)b, &product)), note(product);
  note(__builtin_mul_overflow((int)a, (int)b, &narrow)), note(narrow);
  note(__builtin_mul_overflow((__int128)(long long)a * 99, (__int128)(long long)b, &wide)), note_wide(wide);
  note((a > b) - (a < b)), note(((int)a > (int)b) - ((int)a < (int)b));
}

int main(void) {
  EACH(RUN)
  for (int round = 0; round < 500; round++) {
    uint64_t a = next();
    builtins(a, next());
  }
  report("builtins");
}
