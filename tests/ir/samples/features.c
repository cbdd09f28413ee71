/* C that makes clang write as many different things as it can, on any target. */

typedef __builtin_va_list va_list;
typedef int lanes __attribute__((vector_size(4 * sizeof(int))));
enum colour { RED = -1, GREEN };
struct node { struct node *next; unsigned small : 3; enum colour colour; union { float f; char c[3]; }; };
struct large { long words[9]; };
struct __attribute__((packed)) tight { char c; long l; };

extern int optional __attribute__((weak));
int tentative __attribute__((common));
__attribute__((visibility("hidden"), section(".mine"), used, aligned(32))) struct tight tight = {1, 2};
struct node ring[2] = {{&ring[1], 5, RED, {.c = "ab"}}, {ring, 1, GREEN, {2.5f}}};
const char *middle = &"a string"[2];
long double precise = 0.1L;
_Complex double turn = 1.0 + 2.0i;
#ifdef __MSP430__
unsigned long long odd = 5;
#else
unsigned _BitInt(77) odd = 5;
#endif
extern struct node also[2] __attribute__((alias("ring")));

void consume(void *, ...);
_Noreturn void fail(void);
__attribute__((returns_twice)) int save(void *);
__attribute__((malloc, alloc_size(1), assume_aligned(16))) void *allocate(unsigned long);

__attribute__((constructor(200))) static void start(void) { tentative = &optional != 0; }

struct large pass(struct large large, signed char narrow, _Bool flag) {
    large.words[narrow] += flag;
    return large;
}

long sum(int count, ...) {
    va_list list, copy;
    __builtin_va_start(list, count);
    __builtin_va_copy(copy, list);
    long total = 0;
    while (count--) total += __builtin_va_arg(list, long) + __builtin_va_arg(copy, struct large).words[1];
    __builtin_va_end(list);
    return total;
}

int interpret(const unsigned char *code) {
    static void *const steps[] = {&&add, &&stop};
    int value = 0;
add:
    value += 3;
    goto *steps[*code++ & 1];
stop:
    switch (value) {
    case 3: return 17;
    case 6: return 4;
    case 9 ... 12: return 31;
    case 15: fail();
    }
    return value;
}

void frames(int length) {
    char varying[length];
    _Alignas(64) struct large aligned = {0};
    consume(varying, &aligned, __builtin_alloca(length));
#ifndef __MSP430__
    consume(__builtin_frame_address(0), __builtin_return_address(0));
#endif
    if (__builtin_expect(save(varying), 0)) __builtin_trap();
    __builtin_prefetch(__builtin_assume_aligned(allocate(8), 32));
    __asm__ volatile("" : "+r"(length), "+m"(aligned) : : "memory");
}

static inline void copy(int *restrict to, const int *restrict from, int count) {
    for (int i = 0; i < count; i++) to[i] = from[i] > 0 ? from[i] * 3 : 1;
}

int numbers(int *values, unsigned n, double x, lanes v) {
    int result;
    copy(values, values + n, n);
    for (unsigned i = 0; i < n; i++) n ^= values[i] & 1;
    if (__builtin_mul_overflow(values[0], values[1], &result)) return __builtin_popcount(n) + __builtin_clz(n);
    turn *= turn;
    odd = odd * odd >> 3;
    v = __builtin_shufflevector(v, v + 1, 7, 0, 2, 5) < v;
    x = __builtin_fmax(__builtin_fabs(x) * x + 1, __builtin_powi(x, n)) + __builtin_isnan(precise);
    return v[n & 3] + x + __builtin_bswap32(n) + __builtin_rotateleft32(n, result) + __builtin_object_size(values, 0);
}

int tail(int *values, unsigned n, double x, lanes v) {
#ifndef __MSP430__
    static _Thread_local _Atomic int counter;
    int expected = counter++;
    __c11_atomic_compare_exchange_weak(&counter, &expected, 2, __ATOMIC_ACQ_REL, __ATOMIC_RELAXED);
    __c11_atomic_signal_fence(__ATOMIC_SEQ_CST);
    __attribute__((musttail))
#endif
    return numbers(values, n, x, v);
}
