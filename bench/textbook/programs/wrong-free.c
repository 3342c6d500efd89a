#include <stdio.h>
#include <stdlib.h>
#include <string.h>

//--- twice
int main(void) {
  char *buffer = strdup("data");
  if (!buffer)
    return 1;
  puts(buffer);
  free(buffer);
  puts("done");
  free(buffer); // fault, twin:
}

//--- twice-on-error
int load(const char *path) {
  char *buffer = malloc(128);
  if (!buffer)
    return -1;
  FILE *file = fopen(path, "r");
  if (!file) {
    free(buffer); // twin:
    goto out;
  }
  if (fgets(buffer, 128, file))
    puts(buffer);
  fclose(file);
out:
  free(buffer); // fault
  return 0;
}
int main(void) { return load(""); }

//--- shallow-copy
struct text {
  char *letters;
};
int main(void) {
  struct text first = {strdup("abc")};
  struct text second = first; // twin: struct text second = {strdup("abc")};
  printf("%d\n", first.letters && second.letters);
  free(first.letters);
  free(second.letters); // fault
}

//--- in-a-loop
int main(void) {
  char *scratch = malloc(16);
  if (!scratch)
    return 1;
  for (int i = 0; i < 3; i++) {
    printf("round %d at %p\n", i, (void *)scratch);
    free(scratch); // fault, twin:
  }
  // twin: free(scratch);
}

//--- caller-and-callee
void finish(int *results) {
  printf("%d\n", results[0]);
  free(results);
}
int main(void) {
  int *results = calloc(3, sizeof(int));
  if (!results)
    return 1;
  finish(results);
  free(results); // fault, twin:
}

//--- stack-array
int main(void) {
  char name[16] = "local";
  char *p = name;
  puts(p);
  free(p); // fault, twin:
}

//--- literal-default
int main(int argc, char **argv) {
  char *mode = "default"; // twin: char *mode = strdup("default");
  if (argc > 1)
    mode = strdup(argv[1]); // twin: free(mode), mode = strdup(argv[1]);
  if (mode)
    puts(mode);
  free(mode); // fault
}

//--- static-buffer
char *format_id(int id) {
  static char text[16];
  snprintf(text, sizeof text, "#%d", id);
  return text;
}
int main(void) {
  char *id = format_id(3);
  puts(id);
  free(id); // fault, twin:
}

//--- advanced-pointer
int main(void) {
  char *line = strdup("  padded"), *start = line;
  if (!start)
    return 1;
  while (*line == ' ')
    line++;
  puts(line);
  free(line); // fault, twin: free(start);
}

//--- element
int main(void) {
  int *table = calloc(6, sizeof(int));
  if (!table)
    return 1;
  printf("%d\n", table[5]);
  free(&table[1]); // fault, twin: free(&table[0]);
}

//--- address-of-pointer
int main(void) {
  char *copy = strdup("text");
  if (copy)
    puts(copy);
  free(&copy); // fault, twin: free(copy);
}
