typedef struct { long long a, b, c; } Shape;
typedef struct { void *data; long long size; } Span;

void *kept;
long long rt_counter;
int rt_table[8];
_Thread_local int rt_errors;

void *rt_alloc(__SIZE_TYPE__ size, int align) { return 0; }
double rt_scale(double x) { return x * 2; }
Shape rt_shape(void *tensor) { return (Shape){1, 2, 3}; }
long long rt_sum(Shape shape) { return shape.a + shape.b; }
long long rt_size(Span span) { return span.size; }
int rt_flag(_Bool flag, signed char c) { return flag + c; }
int rt_byte(signed char c) { return c; }
void rt_log(const char *format, ...) {}
Span rt_span(void) { return (Span){0, 1}; }
void rt_reset(void) {}
int rt_count(void) { return 0; }
int rt_tally(void) __attribute__((alias("rt_count")));
static int hidden(int x) { return x; }

static void set(int *p) { *p = hidden(1); }
void rt_touch(int *p) { set(p); }
void rt_keep(int n, void *p) { kept = p; }
int rt_peek(int *p) { return *p; }
void elsewhere(int *p);
void rt_forward(int *p) { elsewhere(p); }

// This is not C's.
float cbrt(float x) { return x; }
