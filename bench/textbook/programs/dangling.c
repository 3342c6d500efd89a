#include <stdio.h>
#include <string.h>

//--- local-returned
int *make_counter(void) {
  int counter = 0; // twin: static int counter = 0;
  return &counter; // fault
}
int main(void) { printf("%d\n", *make_counter()); }

//--- buffer-returned
char *to_text(int number) {
  char text[16]; // twin: static char text[16];
  sprintf(text, "%d", number);
  char *result = text;
  return result; // fault
}
int main(void) { puts(to_text(12)); }

//--- out-parameter
void get_limits(int **limits) {
  int local[2] = {0, 100}; // twin: static int local[2] = {0, 100};
  *limits = local; // fault
}
int main(void) {
  int *limits;
  get_limits(&limits);
  printf("%d\n", limits[1]); // fault
}

//--- kept-in-global
const char *current_name;
void log_in(void) {
  char name[] = "guest"; // twin: static char name[] = "guest";
  current_name = name; // fault
}
int main(void) {
  log_in();
  puts(current_name); // fault
}

//--- block-ended
int main(int argc, char **argv) {
  int *chosen = &argc;
  if (argc < 2) {
    int fallback = 10; // twin: static int fallback = 10;
    chosen = &fallback;
  }
  printf("%d\n", *chosen); // fault
}

//--- inside-of-local
const char *extension(const char *path) {
  char copy[64]; // twin: static char copy[64];
  snprintf(copy, sizeof copy, "%s", path);
  return strrchr(copy, '.'); // fault
}
int main(void) { puts(extension("notes.txt")); }
