// Frames that are large, dynamic, aligned or variadic, and unwinding through them all.
#include <alloca.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <unwind.h>

#define SEPARATE __attribute__((noinline, disable_tail_calls))

static volatile int one = 1;
static jmp_buf escape;
int main(void);

static _Unwind_Reason_Code count_frame(struct _Unwind_Context *context, void *frames) {
  ++*(int *)frames;
  return _Unwind_GetRegionStart(context) == (uintptr_t)main ? _URC_END_OF_STACK : _URC_NO_REASON;
}

SEPARATE static long sum(long count, ...) {
  va_list list, copy;
  va_start(list, count);
  va_copy(copy, list);
  long *kept = alloca(count * sizeof *kept), total = 0;
  for (int i = 0; i < count; i++) kept[i] = va_arg(list, long);
  for (int i = 0; i < count; i++) total = total * 3 + kept[i] + va_arg(copy, long);
  int frames = 0;
  _Unwind_Backtrace(count_frame, &frames);
  printf("%d frames, %ld\n", frames, total);
  return total;
}

// Arguments on the stack, in and out, and values that live through calls, beyond an array.
#define FRAME(name, bytes, next)                                                                \
  SEPARATE static long name(long a, long b, long c, long d, long e, long f, long g, long h,     \
                            long i, double x) {                                                 \
    volatile char array[bytes];                                                                 \
    _Alignas(64) volatile long aligned = a;                                                     \
    array[0] = b, array[(bytes) / 2] = c, array[(bytes) - 1] = i;                               \
    if (a == 99) return 0;                                                                      \
    long inner = next;                                                                          \
    inner += sum(11, a, b, c, d, e, f, g, h, i, inner, (long)x);                                \
    return inner + array[0] + array[(bytes) / 2] + array[(bytes) - 1] + aligned + d * e + h * x + \
           (uintptr_t)&aligned % 64 * one;                                                      \
  }
#define CALL(name) name(b, c, d, e, f, g, h, i, a, x + 1)

FRAME(tiny, 8, 1)
FRAME(small, 400, CALL(tiny))
FRAME(medium, 1900, CALL(small))
FRAME(large, 40000, CALL(medium))
FRAME(dynamic, one * 5000, CALL(large))
FRAME(huge, 3000000, CALL(dynamic))

SEPARATE static void *return_address(void) { return __builtin_return_address(0); }

SEPARATE static void leave(int rounds) {
  for (int i = 1; i <= rounds; i++) {
    char grown[i * 1000];
    memset(grown, i, sizeof grown);
    sum(1, (long)grown[sizeof grown - one]);
  }
  longjmp(escape, (char *)__builtin_frame_address(0) < (char *)&rounds + 4096 ? 2 : 3);
}

int main(void) {
  printf("%ld\n", huge(one, 2, 3, 4, 5, 6, 7, 8, 9, 10.0));
  printf("%d\n", (uintptr_t)return_address() - (uintptr_t)main < 4096);
  switch (setjmp(escape)) {
    case 0: leave(3 * one);
    case 2: puts("back");
  }
}
