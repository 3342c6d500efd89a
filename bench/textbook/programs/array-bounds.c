#include <stdio.h>
#include <string.h>

//--- fill-inclusive
int main(void) {
  int squares[10];
  for (int i = 0; i <= 10; i++) // twin: for (int i = 0; i < 10; i++)
    squares[i] = i * i; // fault
  printf("%d\n", squares[3]);
}

//--- last-element
int main(void) {
  int primes[5] = {2, 3, 5, 7, 11};
  printf("the last is %d\n", primes[5]); // fault, twin: printf("the last is %d\n", primes[4]);
}

//--- one-based
int main(void) {
  double rain[7] = {0.1, 0, 2.5, 1.2, 0, 0, 4}, total = 0;
  for (int day = 1; day <= 7; day++)
    total += rain[day]; // fault, twin: total += rain[day - 1];
  printf("%f\n", total);
}

//--- sizeof-as-count
int main(void) {
  int scores[] = {70, 85, 90, 62}, sum = 0;
  for (size_t i = 0; i < sizeof scores; i++) // twin: for (size_t i = 0; i < sizeof scores / sizeof *scores; i++)
    sum += scores[i]; // fault
  printf("%d\n", sum);
}

//--- backwards-from-length
int main(void) {
  int digits[6] = {3, 1, 4, 1, 5, 9};
  for (int i = 6; i >= 0; i--) // twin: for (int i = 5; i >= 0; i--)
    printf("%d ", digits[i]); // fault
}

//--- bubble-sort
void sort(int *items, int count) {
  for (int pass = 0; pass < count; pass++)
    for (int j = 0; j < count - pass; j++) // twin: for (int j = 0; j < count - pass - 1; j++)
      if (items[j] > items[j + 1]) { // fault
        int larger = items[j];
        items[j] = items[j + 1];
        items[j + 1] = larger;
      }
}
int main(void) {
  int items[5] = {4, 2, 5, 1, 3};
  sort(items, 5);
  printf("%d\n", items[0]);
}

//--- previous-of-first
int main(void) {
  int heights[5] = {1, 4, 9, 16, 25};
  for (int i = 0; i < 5; i++) // twin: for (int i = 1; i < 5; i++)
    printf("%d\n", heights[i] - heights[i - 1]); // fault
}

//--- swapped-dimensions
int main(void) {
  int grid[3][5];
  for (int row = 0; row < 3; row++)
    for (int column = 0; column < 5; column++)
      grid[column][row] = row + column; // fault, twin: grid[row][column] = row + column;
  printf("%d\n", grid[1][1]);
}

//--- wrong-length-to-callee
static void fill(int *items, int count, int value) {
  for (int i = 0; i < count; i++)
    items[i] = value; // fault
}
int main(void) {
  int small[4], large[8];
  fill(large, 8, 1);
  fill(small, 8, 2); // twin: fill(small, 4, 2);
  printf("%d\n", small[0] + large[0]);
}

//--- not-found-as-index
static int find(const int *keys, int count, int key) {
  for (int i = 0; i < count; i++)
    if (keys[i] == key)
      return i;
  return -1;
}
int main(void) {
  int ids[3] = {11, 22, 33}, ages[3] = {20, 31, 42};
  int at = find(ids, 3, 44);
  // twin: if (at >= 0)
  printf("%d\n", ages[at]); // fault
}

//--- pointer-walk
int main(void) {
  long values[4] = {1, 2, 3, 4}, sum = 0;
  for (long *p = values; p <= values + 4; p++) // twin: for (long *p = values; p < values + 4; p++)
    sum += *p; // fault
  printf("%ld\n", sum);
}

//--- scaled-twice
int main(void) {
  int words[4] = {10, 20, 30, 40};
  int *third = words + 2 * sizeof(int); // twin: int *third = words + 2;
  printf("%d\n", *third); // fault
}

//--- memset-too-long
int main(void) {
  short samples[16];
  memset(samples, 0, 16 * sizeof(int)); // fault, twin: memset(samples, 0, 16 * sizeof(short));
  printf("%d\n", samples[2]);
}

//--- memcpy-size-of-source
int main(void) {
  int source[8] = {1, 2, 3, 4, 5, 6, 7, 8}, head[4];
  memcpy(head, source, sizeof source); // fault, twin: memcpy(head, source, sizeof head);
  printf("%d\n", head[3]);
}

//--- global-table
static const int days_in_month[12] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
int main(void) {
  int december = 12;
  printf("%d\n", days_in_month[december]); // fault, twin: printf("%d\n", days_in_month[december - 1]);
}

//--- stack-without-limit
int stack[4], top;
void push(int value) {
  // twin: if (top < 4)
  stack[top++] = value; // fault
}
int main(void) {
  for (int i = 0; i < 5; i++)
    push(i);
  printf("%d\n", top);
}

//--- histogram
int main(void) {
  int marks[5] = {35, 100, 72, 88, 54};
  int buckets[10] = {0}; // twin: int buckets[11] = {0};
  for (int i = 0; i < 5; i++)
    buckets[marks[i] / 10]++; // fault
  printf("%d\n", buckets[7]);
}

//--- guard-off-by-one
int slots[16];
int read_slot(int index) {
  if (index < 0 || index > 16) // twin: if (index < 0 || index >= 16)
    return -1;
  return slots[index]; // fault
}
int main(void) { printf("%d\n", read_slot(16)); }

//--- read-before-test
int main(void) {
  int values[4] = {5, 6, 7, 8}, i = 0;
  while (values[i] != 9 && i < 4) // fault, twin: while (i < 4 && values[i] != 9)
    i++;
  printf("%d\n", i);
}

//--- wider-type
static void get_size(long *size) { *size = 4096; } // fault
int main(void) {
  int size; // twin: long size;
  get_size((long *)&size);
  printf("%d\n", (int)size);
}

//--- member-array
struct account {
  int pin[4];
  int balance;
};
int main(void) {
  struct account account = {{1, 2, 3, 4}, 100};
  account.pin[4] = 0; // fault, twin: account.pin[3] = 0;
  printf("%d\n", account.balance);
}

//--- variable-length
int main(int argc, char **argv) {
  int n = argc + 5;
  int fibonacci[n]; // twin: int fibonacci[n + 1];
  fibonacci[0] = fibonacci[1] = 1;
  for (int i = 2; i <= n; i++)
    fibonacci[i] = fibonacci[i - 1] + fibonacci[i - 2]; // fault
  printf("%d\n", fibonacci[n - 1]);
}
