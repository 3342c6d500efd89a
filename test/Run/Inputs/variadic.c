// Its output is the same on every target.
#include <stdarg.h>
#include <stdio.h>

// The test makes PowerPC's long double a double, which its library does not know.
#ifdef __powerpc__
#define LONG_DOUBLE "%.2f"
#else
#define LONG_DOUBLE "%.2Lf"
#endif

typedef struct { char one; } Tiny;
typedef struct { int first, second, third; } Ints;
typedef struct { float x, y, z; } Floats;
typedef struct { double real; long long whole; } Mixed;
typedef struct { long long parts[6]; } Large;

__attribute__((noinline)) static void show(const char *kinds, va_list list) {
  for (; *kinds; ++kinds)
    switch (*kinds) {
    case 'i': printf("%d ", va_arg(list, int)); break;
    case 'l': printf("%lld ", va_arg(list, long long)); break;
    case 'd': printf("%g ", va_arg(list, double)); break;
    case 'D': printf("%g ", (double)va_arg(list, long double)); break;
    case 's': printf("%s ", va_arg(list, const char *)); break;
    case 'T': printf("%d ", va_arg(list, Tiny).one); break;
    case 'I': { Ints v = va_arg(list, Ints); printf("%d,%d,%d ", v.first, v.second, v.third); break; }
    case 'F': { Floats v = va_arg(list, Floats); printf("%g,%g,%g ", v.x, v.y, v.z); break; }
    case 'M': { Mixed v = va_arg(list, Mixed); printf("%g,%lld ", v.real, v.whole); break; }
    case 'L': { Large v = va_arg(list, Large); printf("%lld,%lld ", v.parts[0], v.parts[5]); break; }
    }
  printf("\n");
}

__attribute__((noinline)) static void twice(const char *kinds, ...) {
  va_list list, copy;
  va_start(list, kinds);
  va_copy(copy, list);
  show(kinds, list);
  show(kinds, copy);
  va_end(copy);
  va_end(list);
}

__attribute__((noinline)) static void say(int unused, double alsoUnused, const char *format, ...) {
  va_list list;
  va_start(list, format);
  vprintf(format, list);
  va_end(list);
}

int main(void) {
  Tiny tiny = {7};
  Ints ints = {1, -2, 3};
  Floats floats = {0.5f, 1.5f, -2.5f};
  Mixed mixed = {0.25, -1LL << 40};
  Large large = {{11, 0, 0, 0, 0, 66}};
  twice("");
  twice("ildisl", -1, 1LL << 33, 2.5, (char)9, "text", -5LL);
  twice("iiiiiiiiiidddddddddd", 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, .1, .2, .3, .4, .5, .6, .7, .8, .9, 1.f);
  twice("iDiDd", 1, 1.5L, 2, -0.75L, 3.0);
  twice("TiIdFiMiLi", tiny, 1, ints, 2.0, floats, 3, mixed, 4, large, 5);
  say(0, 0, "%d %lld %c %.3f %s %hhd %zu %5.2s|\n", -7, 1LL << 50, 'x', 0.125, "end", 257, sizeof(int), "abc");
  say(0, 0, "%d " LONG_DOUBLE " %d\n", 1, 2.5L, 3);
  printf("%d " LONG_DOUBLE " %d\n", 1, 2.5L, 3);
  return 0;
}
