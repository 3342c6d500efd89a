// Recursion, with and without stack slots.
#include <stdio.h>

typedef struct Queen { int column; const struct Queen *above; } Queen;

static int fibonacci(int number) { return number < 2 ? number : fibonacci(number - 1) + fibonacci(number - 2); }

__attribute__((noinline)) int isSafe(const Queen *queen) {
  int distance = 1;
  for (const Queen *other = queen->above; other; other = other->above, ++distance)
    if (other->column == queen->column || __builtin_abs(other->column - queen->column) == distance)
      return 0;
  return 1;
}

static int solutions(const Queen *above, int rows, int side) {
  int count = rows == side;
  for (int column = 0; rows < side && column < side; ++column) {
    Queen queen = {column, above};
    if (isSafe(&queen))
      count += solutions(&queen, rows + 1, side);
  }
  return count;
}

int main(void) { printf("%d %d\n", fibonacci(37), solutions(0, 0, 12)); }
