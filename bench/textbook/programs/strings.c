#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

//--- strcpy-literal
int main(void) {
  char city[8]; // twin: char city[16];
  strcpy(city, "San Francisco"); // fault
  puts(city);
}

//--- no-room-for-nul
int main(void) {
  char word[5]; // twin: char word[6];
  const char *greeting = "hello";
  strcpy(word, greeting); // fault
  puts(word);
}

//--- strcpy-argument
void greet(const char *name) {
  char copy[10];
  strcpy(copy, name); // fault, twin: snprintf(copy, sizeof copy, "%.9s", name);
  printf("Hello, %s\n", copy);
}
int main(void) { greet("Bartholomew Featherstone"); }

//--- strcat-full
int main(void) {
  char path[] = "/home/"; // twin: char path[32] = "/home/";
  strcat(path, "student"); // fault
  puts(path);
}

//--- strcat-loop
int main(void) {
  char laugh[16] = "";
  for (int i = 0; i < 8; i++) // twin: for (int i = 0; i < 7; i++)
    strcat(laugh, "ha"); // fault
  puts(laugh);
}

//--- malloc-strlen
char *duplicate(const char *text) {
  char *copy = malloc(strlen(text)); // twin: char *copy = malloc(strlen(text) + 1);
  if (copy)
    strcpy(copy, text); // fault
  return copy;
}
int main(int argc, char **argv) {
  char *name = duplicate(argv[0]);
  if (name)
    puts(name);
  free(name);
}

//--- sprintf-number
int main(void) {
  char label[8]; // twin: char label[24];
  sprintf(label, "item-%d", 12345); // fault
  puts(label);
}

//--- snprintf-wrong-size
int main(int argc, char **argv) {
  char title[8], body[64] = "a line of some length";
  snprintf(title, sizeof body, "%d: %s", argc, body); // fault, twin: snprintf(title, sizeof title, "%.7s", body);
  puts(title);
}

//--- strncpy-unterminated
int main(void) {
  char prefix[4];
  strncpy(prefix, "abcdef", sizeof prefix);
  // twin: prefix[3] = 0;
  printf("%zu\n", strlen(prefix)); // fault
}

//--- letters-without-nul
int main(void) {
  char answer[] = {'y', 'e', 's'}; // twin: char answer[] = {'y', 'e', 's', 0};
  puts(answer); // fault
}

//--- terminator-at-size
int main(int argc, char **argv) {
  char name[12];
  strncpy(name, argv[0], sizeof name - 1);
  name[sizeof name] = 0; // fault, twin: name[sizeof name - 1] = 0;
  puts(name);
}

//--- strncat-whole-size
int main(void) {
  char message[12] = "Error: ";
  strncat(message, "no such file", sizeof message); // fault, twin: strncat(message, "full", 4);
  puts(message);
}

//--- fgets-too-many
int main(void) {
  char input[] = "the quick brown fox jumps over the lazy dog\n", line[16];
  FILE *file = fmemopen(input, strlen(input), "r");
  if (!file)
    return 1;
  if (fgets(line, 80, file)) // fault, twin: if (fgets(line, sizeof line, file))
    puts(line);
  fclose(file);
}

//--- scanf-unbounded
int main(void) {
  char user[8];
  if (sscanf("administrator 42", "%s", user) == 1) // fault, twin: if (sscanf("administrator 42", "%7s", user) == 1)
    puts(user);
}

//--- write-to-literal
int main(void) {
  char *word = "hello"; // twin: char word[] = "hello";
  word[0] = 'H'; // fault
  puts(word);
}

//--- literal-to-callee
void shout(char *text) {
  for (; *text; text++)
    *text = toupper((unsigned char)*text); // fault
}
int main(void) {
  char *word = "quiet"; // twin: char word[] = "quiet";
  shout(word);
  puts(word);
}

//--- overlapping-memcpy
int main(int argc, char **argv) {
  char text[32] = "  indented by two spaces";
  memcpy(text, text + 2, 23); // fault, twin: memmove(text, text + 2, 23);
  puts(text);
}

//--- number-as-string
int main(void) {
  int age = 42;
  printf("age: %s\n", age); // fault, twin: printf("age: %d\n", age);
}
