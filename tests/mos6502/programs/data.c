#include "print.h"

void *memcpy(void *, const void *, size_t), *memmove(void *, const void *, size_t);
void *memset(void *, int, size_t);
int memcmp(const void *, const void *, size_t);
size_t strlen(const char *);

struct entry { const char *name; int32_t weight; struct entry *next; uint8_t low : 3, high : 5; };
struct entry entries[] = {
    {"one", -70000, &entries[2], 1, 30}, {"\"two\";", 2, 0, 7, 2}, {"three", 1 << 14, &entries[1]},
};
_Alignas(256) uint8_t page[3] = {1, 2, 3};
int16_t small[100], grid[20][30];
uint8_t bytes[1000];
int16_t *middle = &small[50];

APART uint32_t digest(void) {
    uint32_t hash = 0;
    for (int i = 0; i < 1000; i++) hash = hash * 31 + bytes[i];
    return hash;
}

APART int16_t around(int16_t i) { return small[i + 60] - small[99 + i] + middle[i]; }

APART int16_t dense(int16_t x) {
    switch (x) {
    case -2: return zero + 7;
    case -1: zero = 0;
    case 0: return small[3];
    case 1: return small[9] * 2;
    case 3: return x << 4;
    case 4: case 5: return grid[x][x];
    case 7: return -small[x];
    default: return 99;
    }
}

APART int16_t sparse(int32_t x) {
    switch (x) {
    case -100000: return small[1];
    case 256: return small[2] + 1;
    case 65536: return 3;
    case 65537: return small[4] ^ 5;
    case 70000 ... 70100: return 5;
    default: return zero;
    }
}

int main(void) {
    for (struct entry *at = entries; at; at = at->next) {
        print(at->name, at->weight + at->low++ * --at->high + (int16_t)strlen(at->name));
    }
    uint8_t *volatile where = page;
    SHOW((uintptr_t)where & 255), SHOW(where[2]);

    for (int i = 0; i < 100; i++) small[i] = i * i;
    for (int i = 0; i < 600; i++) grid[i / 30][i % 30] = i - 300;
    SHOW(around(HIDDEN(-50))), SHOW(around(HIDDEN(0))), SHOW(grid[HIDDEN(19)][HIDDEN(29)]);
    for (int i = -3; i < 9; i++) SHOW(dense(i)), SHOW(dense(i + 256));
    static const int32_t keys[] = {-100000, 0, 256, 65536, 65537, 69999, 70000, 70100, 70101};
    for (int i = 0; i < 9; i++) SHOW(sparse(keys[i]));

    static const int16_t lengths[] = {0, 1, 255, 256, 257, 600};
    for (int i = 0; i < 6; i++) {
        int16_t length = HIDDEN(lengths[i]);
        for (int j = 0; j < 1000; j++) bytes[j] = j * 7 + j / 256;
        SHOW((uint8_t *)memmove(bytes + 3, bytes, length) - bytes);
        SHOW((uint8_t *)memmove(bytes + 100, bytes + 105, length) - bytes);
        SHOW((uint8_t *)memcpy(bytes + 500, bytes, length / 2) - bytes);
        SHOW(memcmp(bytes + 500, bytes, length / 2)), SHOW(digest());
        SHOW(memcmp(bytes, bytes + 300, length) > 0), SHOW(memcmp(bytes, bytes + 300, length) < 0);
        SHOW((uint8_t *)memset(bytes + 9, 'x', length) - bytes);
        bytes[9 + length] = 0;
        SHOW(strlen((char *)bytes + 9)), SHOW(digest());
    }
    return 0;
}
