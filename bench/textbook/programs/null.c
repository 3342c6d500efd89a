#include <stdio.h>
#include <stdlib.h>
#include <string.h>

//--- store
int main(void) {
  int total = 0;
  int *p = NULL; // twin: int *p = &total;
  *p = 5; // fault
  printf("%d\n", total);
}

//--- inverted-test
struct user {
  int id;
};
void show(struct user *user) {
  if (user == NULL) // twin: if (user != NULL)
    printf("user %d\n", user->id); // fault
}
int main(void) { show(NULL); }

//--- or-for-and
int is_word(const char *text) {
  return text != NULL || text[0] != 0; // fault, twin: return text != NULL && text[0] != 0;
}
int main(void) { printf("%d\n", is_word(NULL)); }

//--- past-the-last-node
struct node {
  int value;
  struct node *next;
};
int last(struct node *n) {
  while (n != NULL) // twin: while (n->next != NULL)
    n = n->next;
  return n->value; // fault
}
int main(void) {
  struct node second = {2, NULL}, first = {1, &second};
  printf("%d\n", last(&first));
}

//--- allocated-by-value
void create(int *slot) { slot = calloc(1, sizeof(int)); } // twin: void create(int **slot) { *slot = calloc(1, 4); }
int main(void) {
  int *counter = NULL;
  create(counter); // twin: create(&counter); if (!counter) return 1;
  *counter += 1; // fault
  printf("%d\n", *counter);
  free(counter);
}

//--- strlen
int main(void) {
  const char *title = NULL; // twin: const char *title = "";
  printf("%zu\n", strlen(title)); // fault
}

//--- strchr-unchecked
int main(void) {
  char setting[] = "verbose";
  char *equals = strchr(setting, '=');
  // twin: if (equals)
  *equals = 0; // fault
  puts(setting);
}

//--- argument
void divide(int a, int b, int *quotient, int *remainder) {
  *quotient = a / b;
  // twin: if (remainder)
  *remainder = a % b; // fault
}
int main(void) {
  int quotient;
  divide(17, 5, &quotient, NULL); // fault
  printf("%d\n", quotient);
}

//--- cleared-after-free
int main(void) {
  int *count = calloc(1, sizeof(int));
  if (!count)
    return 1;
  free(count); // twin:
  count = NULL; // twin:
  printf("%d\n", *count); // fault
  free(count);
}

//--- callback-unset
struct button {
  const char *label;
  int (*on_click)(const char *);
};
int main(void) {
  struct button ok = {.label = "OK"}; // twin: struct button ok = {"OK", puts};
  ok.on_click(ok.label); // fault
}
