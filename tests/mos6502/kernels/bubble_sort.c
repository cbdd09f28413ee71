#include "random.h"

#define COUNT 100
static unsigned char items[COUNT];

int main(void) {
    unsigned char i, j, sum = 0;
    for (i = 0; i < COUNT; i++) items[i] = next_random();
    for (i = COUNT - 1; i > 0; i--) {
        for (j = 0; j < i; j++) {
            if (items[j] > items[j + 1]) {
                unsigned char held = items[j];
                items[j] = items[j + 1];
                items[j + 1] = held;
            }
        }
    }
    for (i = 0; i < COUNT; i++) sum += items[i] ^ i;
    return sum;
}
