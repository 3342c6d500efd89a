#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

static jmp_buf outer;
static volatile int rounds = 5;

__attribute__((constructor(200))) static void later(void) { puts("later"); }
__attribute__((constructor(101))) static void sooner(void) { puts("sooner"); }
__attribute__((destructor(200))) static void first(void) { puts("first destructor"); }
__attribute__((destructor(101))) static void last(void) { puts("last destructor"); }
static void goodbye(void) { puts("at exit"); }

__attribute__((noinline)) static int dive(int depth, int value) {
  volatile int own[4] = {depth};
  if (!depth)
    longjmp(outer, value);
  return dive(depth - 1, value) + own[0];
}

static int threaded(const char *code) {
  static const void *const labels[] = {&&stop, &&add, &&twice};
  int value = 0;
  goto *labels[*code++];
add:
  value += 1;
  goto *labels[*code++];
twice:
  value *= 2;
  goto *labels[*code++];
stop:
  return value;
}

int main(void) {
  atexit(goodbye);
  for (volatile int value = 0; value < 3; ++value)
    switch (setjmp(outer)) {
    case 0: dive(4, value); break;
    case 1: puts("one"); break;
    default: puts("more");
    }
  printf("%d\n", threaded(rounds ? "\1\2\2\1\2" : ""));
  for (int size = 1; size < rounds; ++size) {
    volatile int varying[size];
    printf("%d ", varying[size - 1] = sizeof varying);
  }
  // The phis of this loop take each other's values.
  int a = 1, b = 2, c = 3;
  for (int round = 0; round < rounds; ++round) {
    int kept = a;
    a = b, b = c, c = kept;
    printf("%d%d%d ", a, b, c);
  }
  exit(0);
}
