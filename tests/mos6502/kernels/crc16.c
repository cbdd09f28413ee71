#include "random.h"

static unsigned char message[600];

unsigned crc16(const unsigned char *data, unsigned length) {
    unsigned crc = 0xFFFF;
    unsigned char bit;
    while (length--) {
        crc ^= (unsigned)*data++ << 8;
        for (bit = 0; bit < 8; bit++) crc = crc & 0x8000 ? crc << 1 ^ 0x1021 : crc << 1;
    }
    return crc;
}

int main(void) {
    unsigned i;
    for (i = 0; i < sizeof message; i++) message[i] = next_random();
    return crc16(message, sizeof message) & 255;
}
