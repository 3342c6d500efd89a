// Search trees that are built, walked and freed.
#include <stdio.h>
#include <stdlib.h>

typedef struct Node { struct Node *sides[2]; unsigned key; } Node;

__attribute__((noinline)) void insert(Node **tree, Node *node) {
  while (*tree)
    tree = &(*tree)->sides[node->key > (*tree)->key];
  *tree = node;
}

static unsigned sumAndFree(Node *tree) {
  if (!tree)
    return 0;
  unsigned sum = sumAndFree(tree->sides[0]) * 3 + tree->key + sumAndFree(tree->sides[1]);
  free(tree);
  return sum;
}

int main(void) {
  unsigned key = 1, sum = 0;
  for (int round = 0; round < 300; ++round) {
    Node *tree = 0;
    for (int count = 0; count < 5000; ++count) {
      Node *node = malloc(sizeof *node);
      *node = (Node){{0, 0}, key = key * 1664525 + 1013904223};
      insert(&tree, node);
    }
    sum += sumAndFree(tree);
  }
  printf("%u\n", sum);
}
