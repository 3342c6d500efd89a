#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// The compiler cannot fold a call that is given this.
static const char *hidden(const char *text) {
  const char *volatile kept = text;
  return kept;
}
static volatile double half = 0.5;
static int sign(int number) { return (number > 0) - (number < 0); }
static long offset(const char *found, const char *text) { return found ? found - text : -1; }
static int ascending(const void *left, const void *right) { return *(const int *)left - *(const int *)right; }

static void formats(void) {
  static const char *const flags[] = {"", "-", "+", " ", "#", "0", "-+", "#0"}, *const sizes[] = {"", "9", ".0", "12.4"};
  char format[32], text[8];
  for (int flag = 0; flag < 8; ++flag)
    for (int size = 0; size < 4; ++size) {
      for (const char *letter = "diouxX"; *letter; ++letter) {
        sprintf(format, "[%%%s%s%c %%%s%sll%c]", flags[flag], sizes[size], *letter, flags[flag], sizes[size], *letter);
        printf(format, flag * 37 - 74, LLONG_MIN + size);
      }
      for (const char *letter = "feEgGa"; *letter; ++letter) {
        sprintf(format, "[%%%s%s%c %%%s%sL%c]", flags[flag], sizes[size], *letter, flags[flag], sizes[size], *letter);
        printf(format, (flag - 2) * 1234.5678, size ? size / 3e7L : -HUGE_VALL);
      }
      putchar('\n');
    }
  printf("%*d|%-*d|%.*s|%*.*f|%%|%c|%3c|%hhu|%hd|%zu|%td|%jd|%p\n", -4, 1, 4, 2, 2, "abc", 7, -1, half, 'a', 'b', 300,
         70000, (size_t)-1, (ptrdiff_t)-1, INTMAX_MAX, (void *)0);
  printf("%d %s", snprintf(text, sizeof text, hidden("%s"), "longer than that"), text);
  printf(" %d\n", snprintf(0, 0, hidden("%5d"), 1));
  fputs(hidden("fputs "), stdout), fputc('c', stdout), fwrite(hidden("abcdef"), 2, 2, stdout), puts(hidden(""));
}

static void strings(void) {
  static const char *const all[] = {"", "a", "ab", "AB", "abc, d;e", "b", "\xff"};
  for (int one = 0; one < 7; ++one)
    for (int other = 0; other < 7; ++other) {
      const char *left = hidden(all[one]), *right = hidden(all[other]);
      char text[32], padded[4];
      printf("%d %d %d %d ", sign(strcmp(left, right)), sign(strncmp(left, right, 2)), sign(strcasecmp(left, right)),
             sign(memcmp(left, right, 1)));
      printf("%zu %zu %zu %ld %ld %ld %ld %ld ", strnlen(left, 3), strspn(left, right), strcspn(left, right),
             offset(strstr(left, right), left), offset(strpbrk(left, right), left), offset(strchr(left, *right), left),
             offset(strrchr(left, *right), left), offset(memchr(left, *right, strlen(left)), left));
      strncat(strcat(strcpy(text, left), right), left, 2);
      strncpy(padded, right, sizeof padded);
      char *copy = strndup(text, 5);
      printf("%zu %d %zu", strlen(text), padded[3], strlen(copy));
      free(copy);
      for (char *token = strtok(text, ", ;"); token; token = strtok(0, ", ;"))
        printf(" %zu", strlen(token));
      putchar('\n');
    }
  for (int each = -1; each < 256; ++each)
    printf("%d%d%d%d%d%d%x ", !isalpha(each), !isdigit(each), !isspace(each), !ispunct(each), !(isupper)(each),
           !isxdigit(each), toupper(each) + (tolower)(each));
}

static void numbers(void) {
  static const char *const all[] = {"0", " -12x", "0x1F", "077", "99999999999999999999", "1e3", "-.5e-2", "inf", "z"};
  for (int index = 0; index < 9; ++index) {
    char *end;
    const char *text = hidden(all[index]);
    errno = 0;
    long whole = strtol(text, &end, 0);
    printf("%ld %ld %d ", whole, offset(end, text), errno == ERANGE);
    printf("%lu %g %g\n", strtoul(text, 0, 16), strtod(text, 0), strtof(text, 0));
  }
  int sorted[40], exponent;
  srand(3);
  for (int index = 0; index < 40; ++index)
    sorted[index] = rand() % 1000;
  qsort(sorted, 40, sizeof *sorted, ascending);
  for (int index = 0; index < 40; ++index)
    printf("%d ", *(int *)bsearch(&sorted[index], sorted, 40, sizeof *sorted, ascending));
  double whole, fraction = modf(half * 7, &whole), mantissa = frexp(half * 48, &exponent);
  printf("%a %a %a %d %a %a %a %a %La\n", whole, fraction, mantissa, exponent, cbrt(half), tgamma(half),
         hypot(half, 2), expf(half), logl(half));
  errno = 0;
  printf("%g ", log(half - 0.5));
  printf("%d\n", errno == ERANGE);
}

static void heap(void) {
  char **rows = calloc(2, sizeof *rows);
  rows[0] = strdup(hidden("kept through a move"));
  rows = realloc(rows, 100000 * sizeof *rows);
  void *aligned = aligned_alloc(256, 512);
  printf("%s %d %d\n", rows[0], !rows[1], (int)((uintptr_t)aligned % 256));
  free(aligned), free(rows[0]), free(rows), free(0);
}

int main(void) { formats(), strings(), numbers(), heap(); }
