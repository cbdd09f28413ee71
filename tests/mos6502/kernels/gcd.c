#include "random.h"

int gcd(int a, int b) {
    while (b != 0) {
        int rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

int main(void) {
    int i;
    unsigned sum = 0;
    for (i = 0; i < 200; i++) {
        int a = next_random() >> 1;
        sum += gcd(a, next_random() >> 2);
    }
    return sum & 255;
}
