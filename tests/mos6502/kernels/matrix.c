#include "random.h"

#define SIZE 12
static int a[SIZE][SIZE], b[SIZE][SIZE], product[SIZE][SIZE];

void multiply(void) {
    int i, j, k;
    for (i = 0; i < SIZE; i++) {
        for (j = 0; j < SIZE; j++) {
            int sum = 0;
            for (k = 0; k < SIZE; k++) sum += a[i][k] * b[k][j];
            product[i][j] = sum;
        }
    }
}

int main(void) {
    int i, j, trace = 0;
    for (i = 0; i < SIZE; i++) {
        for (j = 0; j < SIZE; j++) {
            a[i][j] = (int)(next_random() & 63) - 16;
            b[i][j] = next_random() & 31;
        }
    }
    multiply();
    for (i = 0; i < SIZE; i++) trace ^= product[i][i];
    return trace & 255;
}
