// The stack, jumps out of the ordinary, and empty inline assembly.
#include "show.h"
#include <setjmp.h>
#include <stdarg.h>
#include <unwind.h>

OPAQUE static void fill(void *bytes, size_t count, size_t align) {
  memset(bytes, count, count);
  note((uintptr_t)bytes % align), note_bytes(bytes, count);
}

OPAQUE static void many(int a, int b, int c, int d, int e, int f, int g, int h, int i, long j) {
  note(a + b + c + d + e + f + g + h + i + j);
}

OPAQUE static void dynamic(int count) {
  _Alignas(256) char fixed[40];
  fill(fixed, sizeof fixed, 256);
  for (int round = 1; round < 2000; round++) {
    _Alignas(64) short numbers[count * (round % 5 + 1)];
    fill(numbers, sizeof numbers, 64);
    many(1, 2, 3, 4, 5, 6, 7, 8, round, numbers[0]);
  }
  fill(__builtin_alloca(count), count, 16), note_bytes(fixed, sizeof fixed);
}

OPAQUE static void large(void) {
  char first[70000], second[1 << 20];
  fill(first, sizeof first, 1), fill(second, sizeof second, 1), note(first[69999]);
}

struct big { _Alignas(32) long numbers[9]; };
struct mixed { float a; int b; double c; };

OPAQUE static struct big rotated(int pad, struct big value) {
  long first = value.numbers[0] + pad;
  memmove(value.numbers, value.numbers + 1, 8 * sizeof first);
  value.numbers[8] = first;
  return value;
}

OPAQUE static void variadic(int count, ...) {
  va_list list, again;
  va_start(list, count);
  va_copy(again, list);
  while (count--) {
    struct mixed mixed = va_arg(list, struct mixed);
    note(mixed.a + mixed.b + mixed.c), note(va_arg(list, long double)), note(va_arg(list, __int128) >> 64);
  }
  note(va_arg(again, struct mixed).b);
  va_end(list), va_end(again);
}

// Ten million calls deep, in one frame.
static long odd(long, long, long, long, long, long);
OPAQUE static long even(long n, long a, long b, long c, long d, long e) {
  if (n == 0)
    return a + 2 * b + 3 * c + 4 * d + 5 * e;
  __attribute__((musttail)) return odd(n - 1, b, c, d, e, a + 1);
}
static long (*volatile to_even)(long, long, long, long, long, long) = even;
OPAQUE static long odd(long n, long a, long b, long c, long d, long e) {
  __attribute__((musttail)) return to_even(n - 1, e, d, c, b, a);
}

OPAQUE static long interpret(const unsigned char *code) {
  static const void *const steps[] = {&&add, &&twice, &&stop};
  static const int distances[] = {&&add - &&add, &&twice - &&add, &&stop - &&add};
  long value = 1;
  goto *steps[*code++];
add:
  value += 3;
  goto *(&&add + distances[*code++]);
twice:
  value *= 2;
  goto *steps[*code++];
stop:
  return value;
}

static jmp_buf escape;
OPAQUE static void leave(int depth) { depth ? leave(depth - 1), note(depth) : longjmp(escape, 4); }

OPAQUE static void returns_twice(long kept, double also) {
  volatile int visits = 0;
  long derived = kept * next();
  if (setjmp(escape) == 0 || visits < 3)
    visits++, many(kept, derived, 0, 0, 0, 0, 0, 0, visits, next()), leave(5);
  note(derived), note(also), note(visits);
}

static _Unwind_Reason_Code count_frame(struct _Unwind_Context *context, void *frames) {
  ++*(int *)frames;
  return _URC_NO_REASON;
}

OPAQUE static int frames_below(int depth) {
  char room[depth * 8 + 1];
  int frames = 0;
  fill(room, sizeof room, 1);
  depth ? frames = frames_below(depth - 1) : _Unwind_Backtrace(count_frame, &frames);
  note_bytes(room, sizeof room);
  return frames;
}

OPAQUE static void barriers(long a, char b) {
  long copy, in_memory = a;
  __asm__("" : "=r"(copy) : "0"(a + 1));
  __asm__ volatile("" : "+r"(b), "+m"(in_memory) : "r"(a), "i"(3), "m"(copy) : "memory", "cc");
  __asm__ volatile("" : "+g"(a));
  note(copy), note(b), note(in_memory), note(a);
}

int main(void) {
  dynamic(13), large(), report("allocas");
  struct big big = {{1, 2, 3, 4, 5, 6, 7, 8, 9}}, turned = rotated(1, rotated(2, big));
  note_bytes(big.numbers, sizeof big.numbers), note_bytes(turned.numbers, sizeof big.numbers);
#define GROUP(n) (struct mixed){n, 2 * n, 3 * n}, 4.0L * n, (__int128)n << 70
  variadic(5, GROUP(1), GROUP(2), GROUP(3), GROUP(4), GROUP(5)), report("arguments");
  printf("%ld %ld\n", even(10000000, 1, 2, 3, 4, 5), interpret((const unsigned char[]){0, 1, 1, 0, 0, 2}));
  returns_twice(11, 2.5), barriers(40, 'b'), report("jumps");
  printf("%d more frames\n", frames_below(6) - frames_below(2));
}
