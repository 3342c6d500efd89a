#include <stdio.h>
#include <stdlib.h>
#include <string.h>

//--- overwritten
int main(void) {
  char *name = malloc(32); // twin: char *name;
  name = strdup("Grace"); // fault
  if (name)
    puts(name);
  free(name);
}

//--- early-return
int parse(const char *text) {
  char *copy = strdup(text);
  if (!copy)
    return -1;
  if (copy[0] == '#')
    return 0; // fault, twin: return free(copy), 0;
  int value = atoi(copy);
  free(copy);
  return value;
}
int main(void) { printf("%d\n", parse("# one") + parse("# two") + parse("3")); }

//--- rows-forgotten
int main(void) {
  char **rows = malloc(4 * sizeof *rows);
  if (!rows)
    return 1;
  for (int i = 0; i < 4; i++)
    rows[i] = calloc(10, 1);
  printf("%p\n", (void *)rows[0]);
  // twin: for (int i = 0; i < 4; i++) free(rows[i]);
  free(rows); // fault
}
