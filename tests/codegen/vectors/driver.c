/* Runs each generated function on several inputs, and prints all that it shows. */

#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

enum { INPUT_BYTES = 1024, PAGE = 65536, ROUNDS = 6, BYTES_PAST = 16 };

extern void (*const functions[])(const unsigned char *input, _Bool is_odd);

_Alignas(16) unsigned char shown[2048];

/* Prints what was stored in `shown`, and the bytes after it, which no store should touch. */
void show(int bytes) {
    putchar(' ');
    for (int i = 0; i < bytes + BYTES_PAST; i++)
        if (i < bytes || shown[i] != 0xAA) printf("%02x", shown[i]);
    memset(shown, 0xAA, sizeof shown);
}

static unsigned next(void) {
    static unsigned long long state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return state >> 33;
}

/* Runs of extreme bytes make equal lanes, and numbers near the limits of every width. */
static void fill(unsigned char *input, int round) {
    static const unsigned char extremes[] = {0, 0, 0, 0xFF, 0xFF, 0x80, 0x7F, 1, 0x40, 0xC1};
    for (int i = 0; i < INPUT_BYTES; i++)
        input[i] = round < 2                  ? next()
                   : i && next() % round != 0 ? input[i - 1]
                                              : extremes[next() % sizeof extremes];
}

int main(void) {
    /* The input ends where the memory does, so that a load that reads too much is caught. */
    unsigned char *pages = mmap(0, 2 * PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED || mprotect(pages + PAGE, PAGE, PROT_NONE)) return 1;
    unsigned char *input = pages + PAGE - INPUT_BYTES;
    memset(shown, 0xAA, sizeof shown);
    for (int index = 0; functions[index]; index++)
        for (int round = 0; round < ROUNDS; round++) {
            fill(input, round);
            printf("f%d:", index);
            fflush(stdout);
            functions[index](input, round % 2);
            putchar('\n');
        }
}
