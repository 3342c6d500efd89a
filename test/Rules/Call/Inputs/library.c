// Uses much of the C library, with declarations of its own, since most targets
// have no headers here.
typedef __SIZE_TYPE__ size_t;
typedef __PTRDIFF_TYPE__ ptrdiff_t, ssize_t;
typedef __UINT16_TYPE__ uint16_t;
typedef __UINT32_TYPE__ uint32_t;
typedef __builtin_va_list va_list;
typedef struct File FILE;
typedef struct { int quot, rem; } div_t;
#define wide long double

void *malloc(size_t), *calloc(size_t, size_t), *realloc(void *, size_t), *aligned_alloc(size_t, size_t);
void free(void *), exit(int), qsort(void *, size_t, size_t, int (*)(const void *, const void *));
int posix_memalign(void **, size_t, size_t), abs(int), ffs(int), ffsl(long), isdigit(int), toascii(int);
long labs(long);
long long llabs(long long);
div_t div(int, int);

void *memcpy(void *, const void *, size_t), *memset(void *, int, size_t), *memchr(const void *, int, size_t);
int memcmp(const void *, const void *, size_t), strcmp(const char *, const char *), atoi(const char *);
size_t strlen(const char *), strnlen(const char *, size_t), strspn(const char *, const char *);
char *strchr(const char *, int), *strncpy(char *, const char *, size_t), *strndup(const char *, size_t);
char *getenv(const char *);
long atol(const char *), strtol(const char *, char **, int);
unsigned long strtoul(const char *, char **, int);
long long strtoll(const char *, char **, int);
float strtof(const char *, char **);
double strtod(const char *, char **), atof(const char *);
wide strtold(const char *, char **), nanl(const char *);

FILE *fopen(const char *, const char *), *fdopen(int, const char *);
size_t fread(void *, size_t, size_t, FILE *), fwrite(const void *, size_t, size_t, FILE *);
char *fgets(char *, int, FILE *);
int fseek(FILE *, long, int), setvbuf(FILE *, char *, int, size_t), fputc(int, FILE *), ungetc(int, FILE *);
int putchar(int), getchar(void), puts(const char *), fclose(FILE *), open(const char *, int, ...);
long ftell(FILE *);
int printf(const char *, ...), fprintf(FILE *, const char *, ...), snprintf(char *, size_t, const char *, ...);
int sscanf(const char *, const char *, ...), dprintf(int, const char *, ...), __printf_chk(int, const char *, ...);
int __snprintf_chk(char *, size_t, int, size_t, const char *, ...);
int vprintf(const char *, va_list), vsnprintf(char *, size_t, const char *, va_list);
uint32_t htonl(uint32_t);
uint16_t ntohs(uint16_t);

#if defined _WIN32 && !defined __CYGWIN__
int read(int, void *, unsigned), write(int, const void *, unsigned), mkdir(const char *), chmod(const char *, int);
#define MODE
#else
ssize_t read(int, void *, size_t), write(int, const void *, size_t);
int mkdir(const char *, unsigned), chmod(const char *, unsigned);
#define MODE , i
#endif

#define MATH(T, suffix)                                                                                     \
  T sqrt##suffix(T), pow##suffix(T, T), fmax##suffix(T, T), ldexp##suffix(T, int), frexp##suffix(T, int *), \
      scalbln##suffix(T, long), modf##suffix(T, T *), remquo##suffix(T, T, int *),                          \
      nexttoward##suffix(T, wide), cabs##suffix(T _Complex);                                                \
  T _Complex cexp##suffix(T _Complex);                                                                      \
  int ilogb##suffix(T);                                                                                     \
  void sincos##suffix(T, T *, T *);                                                                         \
  T math##suffix(T x, wide w, int i, long l, T _Complex *z) {                                               \
    T sine, cosine, whole;                                                                                  \
    int exponent, quotient;                                                                                 \
    sqrt##suffix(x), pow##suffix(x, x), fmax##suffix(x, x), ldexp##suffix(x, i), scalbln##suffix(x, l);     \
    frexp##suffix(x, &exponent), modf##suffix(x, &whole), remquo##suffix(x, x, &quotient);                  \
    nexttoward##suffix(x, w), ilogb##suffix(x), sincos##suffix(x, &sine, &cosine);                          \
    cabs##suffix(*z), *z = cexp##suffix(*z);                                                                \
    return exponent && quotient ? sine : whole;                                                             \
  }
MATH(float, f)
MATH(double, )
MATH(wide, l)

void numbers(int i, long l, long long ll, uint32_t u, uint16_t port) {
  abs(i), labs(l), llabs(ll), ffs(i), ffsl(l), isdigit(i), toascii(i), div(i, i), htonl(u), ntohs(port), exit(i);
}

char *memory(char *p, char *q, size_t n, int i, void **made, int (*order)(const void *, const void *)) {
  char *end;
  free(realloc(malloc(n), n)), calloc(n, n), aligned_alloc(n, n), posix_memalign(made, n, n), qsort(p, n, n, order);
  memcpy(p, q, n), memset(p, i, n), memchr(p, i, n), memcmp(p, q, n), strcmp(p, "a"), strlen(p), strnlen(p, n);
  strspn(p, q), strchr(p, i), strncpy(p, q, n), strndup(p, n), getenv("HOME"), atoi(p), atol(p), atof(p);
  strtold("1.5", &end), nanl(""), strtod(p, 0), strtof(p, 0), strtol(p, 0, i), strtoul(p, 0, i), strtoll(p, 0, i);
  return end;
}

void files(char *p, size_t n, int i, long l) {
  FILE *file = fopen(p, "r");
  fdopen(i, "r"), fread(p, n, n, file), fwrite(p, n, n, file), fgets(p, i, file), fseek(file, l, i), ftell(file);
  setvbuf(file, p, i, n), fputc(i, file), ungetc(i, file), putchar(i), getchar(), puts("a"), fclose(file);
  open(p, i, i), read(i, p, n), write(i, p, n), mkdir(p MODE), chmod(p, i);
}

void formats(FILE *file, char *p, size_t n, int i, long l, long long ll, float f, wide w, ...) {
  printf("%d %u %ld %lld %zu %td %jd\n", i, i, l, ll, n, (ptrdiff_t)n, (__INTMAX_TYPE__)ll);
  printf("%c %hhd %hd %lc %s %p %-*.*f %le %% %n", *p, *p, (short)i, (__WINT_TYPE__)i, p, p, i, i, f, f, &i);
  printf("%Lf %d %Lg %Le %lld %La\n", w, i, w, w, ll, w);
  fprintf(file, "%Lf %f", w, f), snprintf(p, n, "%ld %Lf", l, w), dprintf(i, "%zu %Lf", n, w);
  __printf_chk(i, "%ld %Lf", l, w), __snprintf_chk(p, n, i, n, "%zu %f", n, f);
  sscanf(p, "%d %*d %ld %Lf %[^,]", &i, &l, &w, p);
  va_list rest;
  __builtin_va_start(rest, w);
  vprintf("%d", rest), vsnprintf(p, n, "%d", rest);
  __builtin_va_end(rest);
}
