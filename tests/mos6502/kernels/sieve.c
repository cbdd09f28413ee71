static volatile unsigned limit = 6000;
static unsigned char is_composite[6000];

int main(void) {
    unsigned i, j, end = limit, count = 0;
    for (i = 2; i < end; i++) {
        if (is_composite[i]) continue;
        count++;
        for (j = i + i; j < end; j += i) is_composite[j] = 1;
    }
    return count & 255;
}
