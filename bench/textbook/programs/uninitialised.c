#include <stdio.h>
#include <stdlib.h>
#include <string.h>

//--- accumulator
int main(void) {
  int sum; // twin: int sum = 0;
  for (int i = 1; i <= 10; i++)
    sum += i; // fault
  printf("%d\n", sum); // fault
}

//--- used-before-set
int main(void) {
  int width = 3, height; // twin: int width = 3, height = 4;
  int area = width * height; // fault
  height = 4;
  printf("%d %d\n", area, height);
}

//--- one-branch
int sign_of(int x) {
  int sign; // twin: int sign = 0;
  if (x > 0)
    sign = 1;
  else if (x < 0)
    sign = -1;
  return sign; // fault
}
int main(int argc, char **argv) { printf("%d\n", sign_of(argc - 1)); }

//--- switch-without-default
int main(int argc, char **argv) {
  int fee;
  switch (argc) {
  case 2:
    fee = 10;
    break;
  case 3:
    fee = rand();
    break;
    // twin: default: fee = 0;
  }
  printf("%d\n", fee); // fault
}

//--- pointer
int main(void) {
  char *name; // twin: char name[8];
  strcpy(name, "Linus"); // fault
  puts(name);
}

//--- counters
int main(void) {
  int counts[26]; // twin: int counts[26] = {0};
  for (const char *p = "banana"; *p; p++)
    counts[*p - 'a']++; // fault
  printf("%d\n", counts[0]); // fault
}

//--- field
struct date {
  int year, month, day;
};
int main(void) {
  struct date date;
  date.year = 1999;
  date.month = 12;
  // twin: date.day = 31;
  printf("%d-%d-%d\n", date.year, date.month, date.day); // fault
}

//--- half-filled
int main(void) {
  int values[10], sum = 0;
  for (int i = 0; i < 5; i++)
    values[i] = i;
  for (int i = 0; i < 10; i++) // twin: for (int i = 0; i < 5; i++)
    sum += values[i]; // fault
  printf("%d\n", sum);
}

//--- malloc-as-zero
int main(void) {
  int *votes = malloc(3 * sizeof(int)); // twin: int *votes = calloc(3, sizeof(int));
  if (!votes)
    return 1;
  votes[1] += 1; // fault
  printf("%d\n", votes[1]);
  free(votes);
}

//--- next-unset
struct node {
  int value;
  struct node *next;
};
int main(void) {
  struct node *head = malloc(sizeof *head);
  if (!head)
    return 1;
  head->value = 1;
  // twin: head->next = NULL;
  if (head->next) // fault
    puts("more than one");
  free(head);
}

//--- strcat-onto-garbage
int main(void) {
  char sentence[64]; // twin: char sentence[64] = "";
  strcat(sentence, "Once"); // fault
  puts(sentence);
}

//--- read-by-callee
static void keep_larger(int *largest, int value) {
  if (value > *largest) // fault
    *largest = value;
}
int main(int argc, char **argv) {
  int largest; // twin: int largest = 0;
  keep_larger(&largest, argc); // fault
  printf("%d\n", largest);
}
