#include "random.h"

static unsigned char message[400];

unsigned long crc32(const unsigned char *data, unsigned length) {
    unsigned long crc = 0xFFFFFFFFUL;
    unsigned i;
    int bit;
    for (i = 0; i < length; i++) {
        crc ^= data[i];
        for (bit = 0; bit < 8; bit++) {
            if (crc & 1) crc = crc >> 1 ^ 0xEDB88320UL;
            else crc >>= 1;
        }
    }
    return ~crc;
}

int main(void) {
    unsigned i;
    for (i = 0; i < sizeof message; i++) message[i] = next_random();
    return crc32(message, sizeof message) & 255;
}
