#include "random.h"

static unsigned char message[1000];

unsigned fletcher16(const unsigned char *data, int length) {
    unsigned low = 0, high = 0;
    int i;
    for (i = 0; i < length; i++) {
        low = (low + data[i]) % 255;
        high = (high + low) % 255;
    }
    return high << 8 | low;
}

int main(void) {
    int i;
    for (i = 0; i < 1000; i++) message[i] = next_random();
    return fletcher16(message, 1000) >> 8;
}
