#include "random.h"

#define COUNT 150
static int items[COUNT];

void sort(int *a, int count) {
    int i, j;
    for (i = 1; i < count; i++) {
        int item = a[i];
        for (j = i; j > 0 && a[j - 1] > item; j--) a[j] = a[j - 1];
        a[j] = item;
    }
}

int main(void) {
    int i;
    unsigned char sum = 0;
    for (i = 0; i < COUNT; i++) items[i] = next_random();
    sort(items, COUNT);
    for (i = 0; i < COUNT; i++) sum = sum * 3 + items[i];
    return sum;
}
