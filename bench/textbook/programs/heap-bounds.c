#include <stdio.h>
#include <stdlib.h>
#include <string.h>

//--- bytes-for-elements
int main(void) {
  int *numbers = malloc(10); // twin: int *numbers = malloc(10 * sizeof(int));
  if (!numbers)
    return 1;
  for (int i = 0; i < 10; i++)
    numbers[i] = i; // fault
  printf("%d\n", numbers[1]);
  free(numbers);
}

//--- sizeof-pointer
struct point {
  double x, y, z;
};
int main(void) {
  struct point *p = malloc(sizeof p); // twin: struct point *p = malloc(sizeof *p);
  if (!p)
    return 1;
  p->x = 1;
  p->y = 2; // fault
  p->z = 3; // fault
  printf("%f\n", p->x);
  free(p);
}

//--- one-past-the-end
int main(void) {
  float *weights = calloc(8, sizeof(float));
  if (!weights)
    return 1;
  weights[8] = 1; // fault, twin: weights[7] = 1;
  printf("%f\n", weights[0]);
  free(weights);
}

//--- inclusive-to-count
int *count_to(int n) {
  int *result = malloc(n * sizeof(int)); // twin: int *result = malloc((n + 1) * sizeof(int));
  if (!result)
    exit(1);
  for (int i = 0; i <= n; i++)
    result[i] = i; // fault
  return result;
}
int main(int argc, char **argv) {
  int *numbers = count_to(argc + 4);
  printf("%d\n", numbers[2]);
  free(numbers);
}

//--- rows-of-int
int main(void) {
  int **matrix = malloc(4 * sizeof(int)); // twin: int **matrix = malloc(4 * sizeof(int *));
  if (!matrix)
    return 1;
  for (int row = 0; row < 4; row++)
    matrix[row] = calloc(4, sizeof(int)); // fault
  for (int row = 0; row < 4; row++)
    free(matrix[row]); // fault
  free(matrix);
}

//--- shrunk-by-realloc
int main(void) {
  int *items = calloc(10, sizeof(int));
  if (!items)
    return 1;
  int *fewer = realloc(items, 5 * sizeof(int));
  if (!fewer)
    exit(1);
  fewer[9] = 1; // fault, twin: fewer[4] = 1;
  printf("%d\n", fewer[0]);
  free(fewer);
}

//--- before-the-start
int main(void) {
  char *line = calloc(32, 1);
  if (!line)
    return 1;
  size_t length = strlen(line);
  if (line[length - 1] == '\n') // fault, twin: if (length > 0 && line[length - 1] == '\n')
    line[length - 1] = 0;
  puts(line);
  free(line);
}

//--- overread-by-memcpy
int main(void) {
  char reply[64] = {0};
  char *payload = malloc(16);
  if (!payload)
    return 1;
  memset(payload, 'A', 16);
  size_t claimed = 48; // twin: size_t claimed = 16;
  memcpy(reply, payload, claimed); // fault
  puts(reply);
  free(payload);
}

//--- growth-too-late
struct list {
  int *items, size, capacity;
};
void append(struct list *list, int value) {
  if (list->size > list->capacity) { // twin: if (list->size == list->capacity) {
    list->capacity *= 2;
    list->items = realloc(list->items, list->capacity * sizeof(int));
    if (!list->items)
      exit(1);
  }
  list->items[list->size++] = value; // fault
}
int main(void) {
  struct list list = {malloc(2 * sizeof(int)), 0, 2};
  if (!list.items)
    return 1;
  for (int i = 0; i < 5; i++)
    append(&list, i);
  printf("%d\n", list.items[1]);
  free(list.items);
}

//--- flexible-member
struct packet {
  int length;
  char data[];
};
int main(void) {
  struct packet *packet = malloc(sizeof *packet); // twin: struct packet *packet = malloc(sizeof *packet + 6);
  if (!packet)
    return 1;
  packet->length = 6;
  memcpy(packet->data, "hello", 6); // fault
  puts(packet->data);
  free(packet);
}

//--- missing-parentheses
static void *allocate(size_t size) {
  void *memory = malloc(size);
  if (!memory)
    exit(1);
  return memory;
}
int main(void) {
  int n = 6;
  double *sums = allocate(n + 1 * sizeof(double)); // twin: double *sums = allocate((n + 1) * sizeof(double));
  sums[0] = 0;
  sums[n] = 21; // fault
  printf("%f\n", sums[0]);
  free(sums);
}

//--- flat-matrix
int main(void) {
  enum { ROWS = 6, COLUMNS = 3 };
  int *cells = malloc(ROWS * COLUMNS * sizeof(int));
  if (!cells)
    return 1;
  for (int r = 0; r < ROWS; r++)
    for (int c = 0; c < COLUMNS; c++)
      cells[r * ROWS + c] = r; // fault, twin: cells[r * COLUMNS + c] = r;
  printf("%d\n", cells[0]);
  free(cells);
}
