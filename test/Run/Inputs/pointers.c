// Correct code that comes near the interpreter's checks.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define APART __attribute__((noinline))

typedef struct Node { struct Node *next; int value; } Node;
typedef struct { char tag; int number; } Padded;
typedef struct __attribute__((packed)) { char tag; int *pointer; } Packed;
typedef struct { unsigned low : 3, unused : 9, high : 4; } Bits;

APART void push(Node **list, Node *node) { node->next = *list, *list = node; }
APART void pushBoth(Node **list, Node *restrict one, Node *restrict other) { push(list, one), push(list, other); }
APART const int *larger(const int *one, const int *other) { return *one > *other ? one : other; }
APART void add(float *restrict to, const float *restrict one, const float *restrict other, int count) {
  for (int index = 0; index < count; ++index)
    to[index] = one[index] + other[index];
}
APART Padded passed(Padded padded) { return padded; }
APART int throughNumber(uintptr_t tagged) { return *(int *)(tagged & ~(uintptr_t)1); }
APART void setBits(Bits *bits) { bits->low = 5, bits->high = 9; }
APART int fillAndRead(int *out) { *(volatile int *)out = 4; return *(volatile int *)out; }
APART char *firstWord(char *restrict text) { return strtok(text, " "); }

int main(void) {
  Node *list = 0, *nodes = malloc(100 * sizeof *nodes);
  for (int index = 0; index < 100; index += 2)
    nodes[index].value = nodes[index + 1].value = index, pushBoth(&list, &nodes[index], &nodes[index + 1]);
  int sum = 0, one = 1, other = 2;
  for (Node *node = list; node; node = node->next)
    sum += node->value++;
  ++*(int *)larger(&one, &other);
  printf("%d %d\n", sum, other);

  static float rows[3][100] = {{1, 2}, {3, 4}}, apart[100];
  add(apart, rows[0], rows[0], 100);
  add(rows[2], rows[1], apart, 100);
  printf("%g\n", rows[2][1]);

  Padded padded, copy;
  padded.tag = 1, padded.number = 2;
  memcpy(&copy, &padded, sizeof copy);
  Bits bits;
  setBits(&bits);
  volatile Packed packed = {0, &other};
  uintptr_t link = (uintptr_t)&one ^ (uintptr_t)&other;
  printf("%d %d %d %d %d %d\n", passed(copy).number, bits.low + bits.high, *packed.pointer,
         throughNumber((uintptr_t)&one | 1), *(int *)(link ^ (uintptr_t)&one), fillAndRead(&sum));

  char text[] = "two words";
  puts(firstWord(text));
  larger(&one, &other);
  puts(strtok(0, " "));
  free(nodes);
}
