#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

//--- divide-by-variable
int main(void) {
  int apples = 12;
  int children = 0; // twin: int children = 4;
  printf("%d\n", apples / children); // fault
}

//--- average-of-none
int average(const int *values, int count) {
  int sum = 0;
  for (int i = 0; i < count; i++)
    sum += values[i];
  return sum / count; // fault, twin: return count ? sum / count : 0;
}
int main(void) {
  int values[1] = {0};
  printf("%d\n", average(values, 0)); // fault
}

//--- divisors-from-zero
int main(void) {
  int n = 28;
  for (int d = 0; d <= n; d++) // twin: for (int d = 1; d <= n; d++)
    if (n % d == 0) // fault
      printf("%d\n", d);
}

//--- inverted-guard
int ratio(int a, int b) {
  if (b != 0) // twin: if (b == 0)
    return 0;
  return a / b; // fault
}
int main(int argc, char **argv) { printf("%d\n", ratio(10, argc - 1)); }

//--- truncated-divisor
int main(void) {
  int minutes = 45, distance = 30;
  int hours = minutes / 60;
  printf("%d %d\n", hours, distance / hours); // fault, twin: printf("%d %d\n", hours, distance * 60 / minutes);
}

//--- shift-of-int
int main(void) {
  uint64_t terabyte = 1 << 40; // fault, twin: uint64_t terabyte = UINT64_C(1) << 40;
  printf("%llu\n", (unsigned long long)terabyte);
}

//--- full-mask
static unsigned low_bits(int count) {
  return (1u << count) - 1; // fault, twin: return count < 32 ? (1u << count) - 1 : ~0u;
}
int main(void) { printf("%x\n", low_bits(32)); } // fault

//--- bits-from-width
int main(int argc, char **argv) {
  unsigned value = argc;
  for (int bit = 32; bit >= 0; bit--) // twin: for (int bit = 31; bit >= 0; bit--)
    putchar('0' + (value >> bit & 1)); // fault
}

//--- largest-plus-one
int main(void) {
  int score = INT_MAX; // twin: long long score = INT_MAX;
  score = score + 1; // fault
  printf("%lld\n", (long long)score);
}

//--- product-of-ints
int main(void) {
  long long year = 365 * 24 * 60 * 60 * 1000; // fault, twin: long long year = 365LL * 24 * 60 * 60 * 1000;
  printf("%lld\n", year);
}

//--- factorial
int main(void) {
  int product = 1; // twin: long long product = 1;
  for (int i = 2; i <= 15; i++)
    product *= i; // fault
  printf("%lld\n", (long long)product);
}

//--- smallest-by-minus-one
int main(void) {
  int balance = INT_MIN, factor = -1; // twin: long long balance = INT_MIN, factor = -1;
  printf("%lld\n", (long long)(balance / factor)); // fault
}
