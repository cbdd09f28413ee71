/* Finds every match of several patterns with both matchers, then substitutes. */
#include "pcre2.h"

static const char *const patterns[] = {
    "\\b(\\w+) \\1\\b",
    "(?i)(?:GRAPH|heap,|weak) (?:of |a )*node",
    "(?m)^[a-z ]{10,40}\\.$",
    "(?<=the )c(?:ycle|ount)(?! of)",
    "(?<letter>[aeiou])[^aeiou\\n]++\\k<letter>",
    "\\p{Lu}\\p{Ll}+\\d?|(.)\\g{-1}{20,}",
    "(the (?:(?1)|node )*of )",
};

static void search(const pcre2_code *code, const unsigned char *text, size_t size, int use_dfa) {
  pcre2_match_data *match = pcre2_match_data_create(16, NULL);
  PCRE2_SIZE *found = pcre2_get_ovector_pointer(match), at = 0, count = 0, sum = 0;
  int workspace[1000], status;
  while ((status = use_dfa ? pcre2_dfa_match(code, text, size, at, 0, match, NULL, workspace, 1000)
                           : pcre2_match(code, text, size, at, 0, match, NULL)) >= 0) {
    count++;
    sum += found[0] ^ found[1];
    at = found[1];
  }
  printf("  %zu matches, sum %zu, then status %d\n", count, sum, status);
  pcre2_match_data_free(match);
}

int main(int argc, char **argv) {
  size_t size = 100000 * (argc > 1 ? atoi(argv[1]) : 1);
  unsigned char *text = make_payload(size), *changed = malloc(4 * size);
  for (size_t i = 0; i < sizeof patterns / sizeof *patterns; i++) {
    int status;
    PCRE2_SIZE place, length = 4 * size;
    pcre2_code *code =
        pcre2_compile((PCRE2_SPTR)patterns[i], PCRE2_ZERO_TERMINATED, 0, &status, &place, NULL);
    require(code != NULL, patterns[i]);
    puts(patterns[i]);
    search(code, text, size, 0);
    search(code, text, size / 10, 1);
    status = pcre2_substitute(code, text, size, 0, PCRE2_SUBSTITUTE_GLOBAL, NULL, NULL,
                              (PCRE2_SPTR) "<$0>", 4, changed, &length);
    require(status >= 0, "substitute");
    printf("  %d replaced, digest %08x\n", status, digest(changed, length));
    pcre2_code_free(code);
  }
  return 0;
}
