// Words that are formatted, counted in a table, and searched.
#include <stdio.h>
#include <string.h>

enum { kSlots = 1 << 13 };
static struct { char word[24]; int count; } table[kSlots];

static unsigned hashOf(const char *word) {
  unsigned hash = 5381;
  while (*word)
    hash = hash * 33 + *word++;
  return hash;
}

int main(void) {
  static char words[4000][24];
  long total = 0;
  for (int round = 0; round < 400; ++round)
    for (int index = 0; index < 4000; ++index) {
      char *word = words[index];
      if (round % 20 == 0)
        sprintf(word, "word-%d-%x", index * 7919 % 4001, index);
      unsigned slot = hashOf(word) % kSlots;
      while (table[slot].count && strcmp(table[slot].word, word))
        slot = (slot + 1) % kSlots;
      if (!table[slot].count++)
        strcpy(table[slot].word, word);
      total += strlen(word) + (strchr(word, '7') != 0);
    }
  printf("%ld\n", total);
}
