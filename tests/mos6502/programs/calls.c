#include "print.h"

struct triple { int32_t a; int8_t b; int64_t c; };
struct block { uint8_t bytes[300]; };

APART int64_t many(int8_t a, int64_t b, int16_t c, int32_t d, int64_t e, int8_t f, int64_t g) {
    return a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f + 7 * g;
}

APART struct triple scaled(struct triple value, int16_t factor) {
    value.a *= factor, value.b += factor, value.c *= factor;
    return value;
}

APART int16_t total(struct block block) {
    int16_t sum = 0;
    for (int i = 0; i < 300; i++) sum += block.bytes[i]--;
    return sum;
}

struct five { char bytes[5]; };

APART int64_t sum(const char *kinds, ...) {
    va_list rest, again;
    int64_t sum = 0;
    va_start(rest, kinds);
    va_copy(again, rest);
    for (; *kinds; kinds++) {
        if (*kinds == 'i') sum += va_arg(rest, int);
        else if (*kinds == 'l') sum += va_arg(rest, int32_t);
        else if (*kinds == 'q') sum += va_arg(rest, int64_t);
        else if (*kinds == 's') sum += va_arg(rest, struct five).bytes[4];
        else sum += *va_arg(rest, char *);
    }
    return sum + va_arg(again, int);
}

static int16_t twice(int16_t x) { return 2 * x; }
static int16_t negated(int16_t x) { return -x; }
static int16_t apply(int16_t (*f)(int16_t), int16_t x);
static int16_t both(int16_t x) { return apply(twice, x) + apply(negated, x + 1); }
int16_t (*table[])(int16_t) = {twice, negated, both};
APART static int16_t apply(int16_t (*f)(int16_t), int16_t x) { return f(x) + x; }
APART int16_t forward(int16_t which, int16_t x) { return table[which](x); }

static int16_t started;
__attribute__((constructor)) static void start(void) { started = HIDDEN(started * 10 + 2); }
__attribute__((constructor(200))) static void early(void) { started = HIDDEN(1); }

int main(int count, char **arguments) {
    static struct block block;
    struct triple triple = scaled((struct triple){70000, -3, -5000000000}, HIDDEN(11));
    for (int i = 0; i < 300; i++) block.bytes[i] = i % 97;
    SHOW(many(HIDDEN(-1), 1LL << 40, 300, -70000, 5, 6, -(1LL << 50)));
    SHOW(triple.a), SHOW(triple.b), SHOW(triple.c);
    SHOW(total(block)), SHOW(block.bytes[299]);
    SHOW(sum("ilqspi", -4, (int32_t)100000, (int64_t)1 << 33, (struct five){{1, 2, 3, 4, 5}}, "A", 7));
    for (int i = 0; i < 3; i++) SHOW(apply(table[HIDDEN(i)], 21)), SHOW(forward(i, 5));
    SHOW(started), SHOW(count), SHOW(arguments[count] == NULL);
    return 0;
}
