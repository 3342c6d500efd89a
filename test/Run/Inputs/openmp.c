// Its output is the same without OpenMP.
#include <stdio.h>

static int fibonacci(int number) {
  if (number < 2)
    return number;
  int first, second;
#pragma omp task shared(first)
  first = fibonacci(number - 1);
#pragma omp task shared(second) if (number > 4)
  second = fibonacci(number - 2);
#pragma omp taskwait
  return first + second;
}

int main(void) {
  int squares[50], last = 0, count = 0;
  double sum = 0;
#pragma omp parallel
  {
#pragma omp for schedule(static, 7) lastprivate(last)
    for (int index = 0; index < 50; ++index)
      last = squares[index] = index * index;
#pragma omp for schedule(dynamic, 3) reduction(+ : sum)
    for (long index = 49; index >= 0; index -= 2)
      sum += squares[index];
#pragma omp for collapse(2) ordered
    for (unsigned row = 0; row < 2; ++row)
      for (unsigned column = 0; column < 3; ++column) {
#pragma omp ordered
        printf("%u%u ", row, column);
      }
#pragma omp sections
    {
#pragma omp section
#pragma omp atomic
      count += 1;
#pragma omp section
#pragma omp critical
      count += 2;
    }
#pragma omp single
    printf("%d\n", fibonacci(10));
  }
  printf("%d %g %d\n", last, sum, count);
}
