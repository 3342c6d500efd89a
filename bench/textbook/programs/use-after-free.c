#include <stdio.h>
#include <stdlib.h>
#include <string.h>

//--- read
int main(void) {
  int *answer = malloc(sizeof *answer);
  if (!answer)
    return 1;
  *answer = 42;
  free(answer); // twin:
  printf("%d\n", *answer); // fault
  // twin: free(answer);
}

//--- write
int main(void) {
  char *secret = strdup("hunter2");
  if (!secret)
    return 1;
  puts(secret);
  free(secret); // twin:
  memset(secret, 0, 8); // fault
  // twin: free(secret);
}

//--- list-walk
struct node {
  int value;
  struct node *next;
};
void destroy(struct node *head) {
  for (struct node *n = head; n; n = n->next) // fault, twin: for (struct node *n = head, *next; n; n = next)
    free(n); // twin: next = n->next, free(n);
}
int main(void) {
  struct node *head = NULL;
  for (int i = 0; i < 3; i++) {
    struct node *n = malloc(sizeof *n);
    if (!n)
      exit(1);
    *n = (struct node){i, head};
    head = n;
  }
  destroy(head);
}

//--- alias
int main(void) {
  double *prices = calloc(4, sizeof(double));
  if (!prices)
    return 1;
  double *second = &prices[1];
  free(prices); // twin:
  printf("%f\n", *second); // fault
  // twin: free(prices);
}

//--- owner-before-member
struct person {
  char *name;
};
void dismiss(struct person *person) {
  free(person); // twin: free(person->name);
  free(person->name); // fault, twin: free(person);
}
int main(void) {
  struct person *person = malloc(sizeof *person);
  if (!person)
    return 1;
  person->name = strdup("Ada");
  dismiss(person);
}

//--- old-pointer-after-realloc
int main(void) {
  int *items = calloc(2, sizeof(int));
  if (!items)
    return 1;
  int *grown = realloc(items, 1000 * sizeof(int));
  if (!grown)
    exit(1);
  items[1] = 7; // fault, twin: grown[1] = 7;
  printf("%d\n", grown[1]);
  free(grown);
}

//--- freed-by-callee
void consume(char *message) {
  puts(message);
  free(message); // twin:
}
int main(void) {
  char *message = strdup("ping");
  if (!message)
    return 1;
  consume(message);
  printf("sent %zu bytes\n", strlen(message)); // fault
  // twin: free(message);
}

//--- returned-after-free
char *make_name(int id) {
  char *name = malloc(24);
  if (!name)
    exit(1);
  sprintf(name, "user%d", id);
  free(name); // twin:
  return name; // fault
}
int main(void) {
  char *name = make_name(7);
  puts(name); // fault
  // twin: free(name);
}

//--- error-path
int main(int argc, char **argv) {
  char *command = strdup("copy");
  if (!command)
    return 1;
  int failed = argc < 2;
  if (failed)
    free(command); // twin: puts("no file");
  if (failed)
    printf("%s failed\n", command); // fault
  else // twin:
    free(command);
}

//--- stale-global
static int *cache;
static void drop_cache(void) {
  free(cache);
  // twin: cache = NULL;
}
int main(void) {
  cache = calloc(8, sizeof(int));
  drop_cache();
  if (cache)
    printf("%d\n", cache[0]); // fault
}
