/* Data for the compression drivers. This text is put in front of each of them. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint64_t random_state = 0x9e3779b97f4a7c15u;

static uint32_t next_random(void) {
  random_state = random_state * 6364136223846793005u + 1442695040888963407u;
  return random_state >> 33;
}

/* Words with a skewed distribution, broken by runs, noise and copies of earlier stretches. */
static unsigned char *make_payload(size_t size) {
  static const char *const words[] = {"the ",   "node ",  "of ",      "a ",      "cycle ", "edge ",
                                      "count ", "graph ", "is freed ", "roots.\n", "heap, ", "weak "};
  unsigned char *data = malloc(size + 256);
  for (size_t at = 0; at < size;) {
    uint32_t choice = next_random() % 200, length = next_random() % 200 + 1;
    if (choice == 0) {
      memset(data + at, next_random(), length);
    } else if (choice == 1) {
      for (uint32_t i = 0; i < length; i++) data[at + i] = next_random();
    } else if (choice < 6 && at > 256) {
      memcpy(data + at, data + next_random() % (at - 256), length);
    } else {
      const char *word = words[next_random() % (next_random() % 12 + 1)];
      length = strlen(word);
      memcpy(data + at, word, length);
    }
    at += length;
  }
  return data;
}

static uint32_t digest(const unsigned char *data, size_t size) {
  uint32_t hash = 2166136261u;
  for (size_t i = 0; i < size; i++) hash = (hash ^ data[i]) * 16777619u;
  return hash;
}

static void require(int condition, const char *what) {
  if (!condition) {
    printf("failed: %s\n", what);
    exit(1);
  }
}

