/* A program to look at in a debugger. A comment in capitals names its line for the tests. */

enum colour { RED = -1, GREEN, HUGE = 0x7fffffffff };
typedef struct shape {
    const char *name;
    struct shape *next;
    unsigned sides : 5;
    signed tilt : 3;
    enum colour colour;
    union { double radius; short corners[2][3]; };
    int (*area)(const struct shape *, ...);
} shape;
struct span { long first, last, step; };

static volatile int sink;
long double precise = 0.25L;
_Thread_local int depth = 41;
shape triangle = {"triangle", 0, 3, -2, RED, {.corners = {{1, 2, 3}, {4, 5, 6}}}};

__attribute__((noinline)) void observe(void *memory) {
    sink += *(volatile char *)memory; /* OBSERVE */
}

static inline __attribute__((always_inline)) int twice(int number) {
    int doubled = number * 2;
    observe(&doubled); /* INLINED */
    return doubled;
}

__attribute__((noinline)) long total(struct span span, int a, int b, int c, int d, int e, int f, float g) {
    _Alignas(128) int aligned = a + b + c + d + e + f;
    long sum = 0;
    for (long at = span.first; at <= span.last; at += span.step)
        sum += at;
    observe(&aligned); /* TOTAL */
    return sum + (long)g;
}

__attribute__((noinline)) int perimeter(const shape *shape, int side) {
    static int calls = 7;
    int result = shape->sides * side; /* PERIMETER */
    char label[8] = "outer";
    calls++;
    if (side > 1) {
        int result = -5;
        observe(&result); /* SHADOWED */
    }
    observe(label);
    return result + twice(side + calls);
}

int main(void) {
    shape square = {"square", &triangle, 4, 1, HUGE, {2.5}};
    depth++;
    int around = perimeter(&square, 10 + sink);
    long sum = total((struct span){1, 9, 2}, 1, 2, 3, 4, 5, 6, 1.5f);
    return around != 76 || sum != 26;
}
