#include "random.h"

#define COUNT 400
static unsigned items[COUNT];

void sort(unsigned *a, int low, int high) {
    unsigned pivot;
    int i = low, j = high;
    if (low >= high) return;
    pivot = a[(low + high) >> 1];
    while (i <= j) {
        while (a[i] < pivot) i++;
        while (a[j] > pivot) j--;
        if (i <= j) {
            unsigned held = a[i];
            a[i++] = a[j];
            a[j--] = held;
        }
    }
    sort(a, low, j);
    sort(a, i, high);
}

int main(void) {
    int i;
    unsigned sum = 0;
    for (i = 0; i < COUNT; i++) items[i] = next_random();
    sort(items, 0, COUNT - 1);
    for (i = 0; i < COUNT; i++) sum += items[i] ^ i;
    return sum & 255;
}
