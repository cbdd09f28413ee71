#include "random.h"

#define COUNT 500
static int sorted[COUNT];

int find(const int *items, int count, int wanted) {
    int low = 0, high = count - 1;
    while (low <= high) {
        int middle = (low + high) / 2;
        if (items[middle] == wanted) return middle;
        if (items[middle] < wanted) low = middle + 1;
        else high = middle - 1;
    }
    return -1;
}

int main(void) {
    int i, value = 0;
    unsigned sum = 0;
    for (i = 0; i < COUNT; i++) sorted[i] = value += 1 + (next_random() & 3);
    for (i = 0; i < value; i += 2) sum += find(sorted, COUNT, i);
    return (sum ^ sum >> 8) & 255;
}
