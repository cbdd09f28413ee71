#include "random.h"

static char text[2001];

int count_matches(const char *haystack, const char *needle) {
    int count = 0;
    for (; *haystack; haystack++) {
        const char *a = haystack, *b = needle;
        while (*b && *a == *b) a++, b++;
        if (!*b) count++;
    }
    return count;
}

int main(void) {
    int i;
    for (i = 0; i < 2000; i++) text[i] = 'a' + (next_random() >> 4 & 3);
    return (count_matches(text, "abc") + count_matches(text, "dada") + count_matches(text, "b")) & 255;
}
