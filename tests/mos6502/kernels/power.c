#include "random.h"

unsigned long power(unsigned long base, unsigned exponent, unsigned long modulus) {
    unsigned long result = 1;
    for (; exponent; exponent >>= 1) {
        if (exponent & 1) result = result * base % modulus;
        base = base * base % modulus;
    }
    return result;
}

int main(void) {
    int i;
    unsigned long sum = 0;
    for (i = 0; i < 20; i++) {
        unsigned base = next_random();
        sum += power(base, next_random(), 65521UL);
    }
    return sum & 255;
}
