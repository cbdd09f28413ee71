// Thread-local variables, in each model.
#include <pthread.h>
#include <stdio.h>

#define MODEL(name) __attribute__((tls_model(name)))

__thread int general MODEL("global-dynamic") = 1;
static __thread long local[3] MODEL("local-dynamic") = {2, 3, 4};
__thread double initial MODEL("initial-exec") = 5;
// The last one lies beyond what the low bits of an offset reach.
__thread char fixed[10000] MODEL("local-exec");

__attribute__((noinline)) static void *work(void *step) {
  general += (long)step;
  local[(long)step % 3] *= general;
  initial /= 2;
  fixed[9999] += local[1];
  printf("%d %ld %ld %ld %g %d\n", general, local[0], local[1], local[2], initial, fixed[9999]);
  return 0;
}

int main(void) {
  for (long step = 1; step < 4; step++) {
    pthread_t thread;
    pthread_create(&thread, 0, work, (void *)step);
    pthread_join(thread, 0);
    work((void *)step);
  }
}
