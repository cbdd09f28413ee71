// Each floating-point type: arithmetic, comparison, conversion and the builtins.
#include "show.h"
#include <fenv.h>
#include <float.h>
#include <math.h>

#ifdef __x86_64__
typedef __float128 quad;
#else
typedef long double quad;
#endif

#ifdef __riscv
// Before version 13, libgcc for RISC-V lacks the conversions of `_Float16`.
union half { _Float16 value; uint16_t bits; };

quad __extendhftf2(_Float16 value) {
  int bits = (union half){value}.bits, exponent = bits >> 10 & 31, fraction = bits & 1023;
  quad size = exponent == 31 ? (fraction ? NAN : INFINITY)
              : exponent     ? ldexpl(1024 + fraction, exponent - 25)
                             : ldexpl(fraction, -24);
  return bits >> 15 ? -size : size;
}

_Float16 __trunctfhf2(quad value) {
  quad size = fabsl(value);
  int exponent = size < 0x1p-14 ? -14 : ilogbl(size);
  int bits = size != size    ? 0x7e00
             : size >= 65520 ? 0x7c00
                             : (exponent + 14) * 1024 + (int)rintl(ldexpl(size, 10 - exponent));
  return (union half){.bits = bits | !!signbit(value) << 15}.value;
}

// The volatile values keep clang from turning each of these into a call of itself.
float __extendhfsf2(_Float16 value) { return (volatile quad){__extendhftf2(value)}; }
double __extendhfdf2(_Float16 value) { return (volatile quad){__extendhftf2(value)}; }
_Float16 __truncsfhf2(float value) { return __trunctfhf2((volatile quad){value}); }
_Float16 __truncdfhf2(double value) { return __trunctfhf2((volatile quad){value}); }
#endif

static const double samples[] = {
    0, -0.0, 1, -1, 0.5, -2.5, 3.75, 1e-7, 65504, -123456.789, 4294967295.5, 9.3e18, 1e300, 5e-324,
    INFINITY, -INFINITY, NAN,
};

// Every NaN counts as the same.
OPAQUE static void note_float(quad number) {
  number != number ? note(1) : note_bytes(&number, sizeof number);
}

#define TYPE(type, name)                                                                       \
  OPAQUE static void name(type a, type b) {                                                    \
    note_float((type)(a + b)), note_float((type)(a - b)), note_float((type)(a * b));           \
    note_float((type)(a / b)), note_float(-a), note_float(a < b ? a : b);                      \
    note(a < b), note(a <= b), note(a == b), note(a != b), note(!(a > b));                     \
    note(__builtin_isunordered(a, b)), note(__builtin_islessgreater(a, b));                    \
    note(__builtin_isnan(a)), note(__builtin_isfinite(a)), note(__builtin_isnormal(a));        \
    note(__builtin_fpclassify(0, 1, 2, 3, 4, a));                                              \
    note_float((float)a), note_float((double)a), note_float((long double)a);                   \
    note_float((_Float16)a);                                                                   \
    if (a > -100 && a < 100)                                                                   \
      note((signed char)a), note((int)a), note((long)a), note((__int128)a >> 60);              \
    if (a >= 0 && a < 1.8e19)                                                                  \
      note((uint64_t)a), note((unsigned __int128)a);                                           \
    uint64_t bits = next();                                                                    \
    note_float((type)bits), note_float((type)(int64_t)bits), note_float((type)(unsigned)bits); \
    note_float((type)(short)bits), note_float((type)((__int128)(int64_t)bits * 12345));        \
  }
TYPE(_Float16, halves)
TYPE(float, singles)
TYPE(double, doubles)
TYPE(long double, long_doubles)
TYPE(quad, quads)

#define LIBRARY(type, name, s)                                                                 \
  OPAQUE static void name(type a, type b) {                                                    \
    type whole;                                                                                \
    int exponent;                                                                              \
    note_float(fabs##s(a)), note_float(sqrt##s(a)), note_float(floor##s(a));                   \
    note_float(ceil##s(a)), note_float(trunc##s(a)), note_float(round##s(a));                  \
    note_float(rint##s(a)), note_float(nearbyint##s(a)), note_float(fmod##s(a, b));            \
    note_float(fma##s(a, b, a)), note_float(pow##s(a, b)), note_float(exp2##s(a));             \
    note_float(log##s(a)), note_float(tan##s(a)), note_float(ldexp##s(a, 5));                  \
    note_float(modf##s(a, &whole)), note_float(whole), note_float(__builtin_powi##s(a, 2));    \
    if (b == b)                                                                                \
      note_float(copysign##s(a, b)), note(!!signbit(b));                                       \
    if (a != b)                                                                                \
      note_float(fmin##s(a, b)), note_float(fmax##s(a, b));                                    \
    if (fabs##s(a) < 1e9)                                                                      \
      note(lround##s(a)), note(llrint##s(a)), note_float(__builtin_frexp##s(a, &exponent)), note(exponent); \
  }
LIBRARY(float, single_library, f)
LIBRARY(double, double_library, )
LIBRARY(long double, long_library, l)

OPAQUE static long double _Complex complex_numbers(float _Complex a, double _Complex b) {
  return a * b + a / (long double _Complex)3;
}

#define RUN(name)                                                                              \
  for (size_t i = 0; i < COUNT(samples); i++)                                                  \
    for (size_t j = 0; j < COUNT(samples); j++)                                                \
      name(samples[i], samples[j]);                                                            \
  report(#name);

int main(void) {
  RUN(halves) RUN(singles) RUN(doubles) RUN(long_doubles) RUN(quads)
  RUN(single_library) RUN(double_library) RUN(long_library)

  volatile float part = 1.5f;
  long double _Complex z = complex_numbers(part + 2.0fi, part - 4.0i);
  printf("%La %La\n", __real__ z, __imag__ z);

  const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO, FE_TONEAREST};
  for (size_t i = 0; i < COUNT(modes); i++) {
    fesetround(modes[i]);
    printf("rounding %d\n", FLT_ROUNDS);
  }
}
