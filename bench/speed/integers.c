// A sieve, a table of edit distances, and a hash.
#include <stdio.h>

enum { kSieved = 4000000, kLetters = 3000 };
static char isComposite[kSieved];
static int rows[2][kLetters + 1];

static int least(int one, int other) { return one < other ? one : other; }

int main(void) {
  int primes = 0;
  for (int round = 0; round < 4; ++round)
    for (long number = 2; number < kSieved; ++number)
      if (!isComposite[number]) {
        ++primes;
        for (long multiple = number * number; multiple < kSieved; multiple += number)
          isComposite[multiple] = 1;
      }
  for (int row = 0; row < 5 * kLetters; ++row) {
    int *now = rows[row % 2], *before = rows[1 - row % 2];
    now[0] = row;
    for (int column = 1; column <= kLetters; ++column)
      now[column] = least(least(before[column], now[column - 1]) + 1,
                          before[column - 1] + (isComposite[row] != isComposite[3 * column]));
  }
  unsigned hash = 1;
  for (int round = 0; round < 8; ++round)
    for (int index = 0; index < kSieved; ++index)
      hash = ((hash << 5 | hash >> 27) ^ isComposite[index]) * 16777619;
  printf("%d %d %u\n", primes, rows[1][kLetters], hash);
}
