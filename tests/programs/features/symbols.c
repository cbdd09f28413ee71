// Linkage, sections, constructors, and addresses in initialisers.
#include "show.h"

int original(int x) { return x + 1; }
int renamed(int) __attribute__((alias("original")));
__attribute__((weak)) int replaceable(void) { return 2; }
__attribute__((weak)) extern int absent(void), absent_data;
__attribute__((visibility("hidden"))) int hidden = 3;
__attribute__((visibility("protected"))) int table[4] = {4, 5, 6, 7};
extern int table_again[4] __attribute__((weak, alias("table")));
int tentative;
int spaced __asm__("a name with spaces") = 8;

__attribute__((section("registry"), used)) static const int first = 10, second = 20;
extern const int __start_registry[], __stop_registry[];
__attribute__((section(".text.apart"), aligned(128))) OPAQUE int apart(void) { return 9; }

static struct __attribute__((packed)) {
  char tag;
  const int *inside;
  int (*function)(const char *);
  long as_number;
  const char *text;
} addresses = {'p', &table[2], puts, (long)&hidden + 4, "a \"quoted\"\\\n\xff string" + 2};

__attribute__((constructor(200))) static void later(void) { puts("later"); }
__attribute__((constructor(101))) static void sooner(void) { puts("sooner"); }
__attribute__((constructor)) static void last(void) { puts("last"); }
__attribute__((destructor(101))) static void finally(void) { puts("finally"); }
__attribute__((destructor)) static void afterwards(void) { puts("afterwards"); }

int main(void) {
  table_again[1] += ++tentative;
  printf("%d %d %d %d %d\n", renamed(1), replaceable(), hidden, *(volatile int *)&table[1], spaced);
  printf("%d %d\n", absent ? absent() : -1, &absent_data != 0);
  int registered = 0;
  for (const int *entry = __start_registry; entry < __stop_registry; entry++)
    registered += *entry;
  int (*volatile function)(void) = apart;
  printf("%d %d %d\n", registered, function(), (int)((uintptr_t)function % 128));
  __asm__ volatile("" : : "r"(&addresses) : "memory");
  printf("%d %ld\n", *addresses.inside, addresses.as_number - (long)&hidden);
  addresses.function(addresses.text);
}
