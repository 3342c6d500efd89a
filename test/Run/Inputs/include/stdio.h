// These headers let a program be compiled for a target that has no C library
// here.
int printf(const char *, ...);
int vprintf(const char *, __builtin_va_list);
