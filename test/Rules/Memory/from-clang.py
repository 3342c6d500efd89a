# RUN: %python %s
"""What the rules on memory say of clang's output: checks that they cannot follow, and the faults next to those."""

import json
import re
import subprocess

BOUNDS, NULL, FREE, DIVISION = "access-out-of-bounds", "null-access", "invalid-free", "division-by-zero"

C_HEAD = """typedef __SIZE_TYPE__ size_t;
void *malloc(size_t); void free(void *); void exit(int); int abs(int); char *strdup(const char *);
int strcmp(const char *, const char *); int printf(const char *, ...); int sprintf(char *, const char *, ...);
int snprintf(char *, size_t, const char *, ...); char *fgets(char *, int, void *);
size_t fread(void *, size_t, size_t, void *);
void use(void *); int next(void); int fits(int, int); void fail(void); int flag; extern const int mode;
static void check(int i) { if (i >= 4) exit(0); }
static int small(int i) { return i < 4; }
static int present(void *p) { return p != 0; }
static void fill(int *p, int n) { for (int i = 0; i < n; i++) p[i] = 0; }
static void fill_to(int *p, long n) { for (int i = 1; i <= n; i++) *p++ = 0; }
static void fill_checked(int *p, int n) { for (int i = 0; i < n; i++) { check(i); p[i] = 0; } }
static void fill_many(int *p) { for (int i = 0; i < 9; i++) { check(i); p[i] = 0; } }
static void fill_some(int *p, int n) { if (n < 5) fill(p, n); }
static void set(int *p, int i) { p[i] = 1; }
static void third(int *p) { p[2] = 1; }
static void relay(int *p) { third(p + 1); }
"""

# Each case is the body of a function, which has `int a[4]`, and the code of its finding, if it has one.
C_CASES = [
    # A callee may leave the loop, or the function.
    ("for (int i = 0; i < 100; i++) { check(i); a[i] = i; }", None),
    ("for (int i = 0; i <= 4; i++) { check(i); a[i] = i; }", None),
    ("for (int i = 0; i <= 4; i++) { a[i] = i; if (i == 3) fail(); }", None),
    ("for (int i = 0; i < 100; i++) a[i] = next();", None),
    ("for (int i = 0; i <= 4; i++) a[i] = next();", BOUNDS),
    ('for (int i = 0; i < 100; i++) { printf("%d", i); a[i] = i; }', BOUNDS),
    ("int i = 7; check(i); a[i] = 1;", None),
    ("int i = 7; if (i >= 4) fail(); a[i] = 1;", None),
    ("int i = 7; if (n == 7) fail(); a[i] = 1;", BOUNDS),
    ("int i = 7; a[i] = 1; check(i);", BOUNDS),
    ("use(a); a[9] = 1;", BOUNDS),
    ("int i = 1; char b[9], *p = b + i; check(i); *(long *)p = 0;", "access-misaligned"),
    ("fill_many(a);", None),
    # A condition tests the value at fault in a way that is out of sight.
    ("int i = 7; if (small(i)) a[i] = 1;", None),
    ("int i = 7; if (fits(i, n)) a[i] = 1;", None),
    ("int i = 7; if (small(i) || small(i + 1)) a[i] = 1;", None),
    ("int i = 7; if (small(i) || n) a[i] = 1;", BOUNDS),
    ("int i = 7; if (small(n)) a[i] = 1;", BOUNDS),
    ("int i = 7; if (small(i)) n++; a[i] = n;", BOUNDS),
    ("int i = 7; if (small(i)) third(a + i);", None),
    ("int *p = 0; if (present(p)) *p = 1;", None),
    ("int *p = 0; if (present(p)) third(p);", None),
    ("if (!s && present(s)) *s = 1;", None),
    ("if (!s && ((size_t)s & ~0xfff)) *s = 1;", None),
    ("int z = 0; if (abs(z) > 0) a[0] = 4 / z;", None),
    # No input decides the condition, so it may never hold.
    ("double d = 0; int z = 0; if (d > 1.0) a[0] = 4 / z;", None),
    ("double d = n; int z = 0; if (d > 1.0) a[0] = 4 / z;", DIVISION),
    ('int *p = 0; const char *m = "r"; if (m[0] == 119) *p = 1;', None),
    ('int *p = 0; const char *m = "r"; if (!strcmp(m, "w")) *p = 1;', None),
    ('int *p = 0; if (!strcmp(s, "w")) *p = 1;', NULL),
    ("int *p = 0; if (flag) *p = 1;", NULL),
    ("int *p = 0; if (mode) *p = 1;", NULL),
    ("int i = 4; char *p = malloc(i); if (p) p[i] = 1;", BOUNDS),
    # An argument or a loop's counter goes down through calls.
    ("fill(a, 5);", BOUNDS),
    ("fill(a, 4); fill(a + 4, 0); fill(a, n); fill(a, -1);", None),
    ("fill_to(a, 5);", BOUNDS),
    ("fill_to(a, 4);", None),
    ("fill_checked(a, 9); fill_some(a, 9);", None),
    ("set(a, 4);", BOUNDS),
    ("set(a, 3);", None),
    ("for (int i = 0; i < 2; i++) relay(a + i);", BOUNDS),
    ("for (int i = 0; i < 2; i++) third(a + i);", None),
    ("char *p = malloc(4); for (int i = 0; i < 2; i++) free(p);", FREE),
    ("char *p = malloc(4); for (int i = 0; i < 1; i++) free(p);", None),
    ("char *p = malloc(4); for (int i = 0; i < 2; i++) { free(p); p = 0; }", None),
    ("for (int i = 0; i < 2; i++) free(malloc(4));", None),
    # These are the sizes of the library's functions.
    ('char b[5]; sprintf(b, "hello");', BOUNDS),
    ('char b[6]; sprintf(b, "hello");', None),
    ('char b[8]; sprintf(b, "%s%%%d", "abc", 1234);', BOUNDS),
    ('char b[9]; sprintf(b, "%s%%%d", "abc", 1234);', None),
    ('char b[4]; sprintf(b, "%04x", n);', BOUNDS),
    ('char b[4]; sprintf(b, "%.2s", "hello"); sprintf(b, "%s", s);', None),
    ('char b[4]; snprintf(b, 80, "%s", "hello");', BOUNDS),
    ('char b[4]; snprintf(b, 80, "%s", s);', BOUNDS),
    ('char b[4]; snprintf(b, 4, "%s", "hello"); snprintf(b, 80, "abc"); snprintf(0, 0, "abc");', None),
    ("char b[8]; fgets(b, 9, s);", BOUNDS),
    ("char b[8]; fgets(b, 8, s);", None),
    ("fread(a, 4, 5, s);", BOUNDS),
    ("fread(a, 4, 4, s);", None),
    ('strdup("abc")[4] = 0;', BOUNDS),
    ('strdup("abc")[3] = 0;', None),
]

CXX_HEAD = """extern "C" { void *malloc(__SIZE_TYPE__); void free(void *); void use(void *); }
static void check(int i) { if (i >= 4) throw i; }
"""
CXX_CASES = [
    ("int i = 4; try { check(i); a[i] = 1; } catch (int) {}", None),
    ("delete (int *)malloc(4);", FREE),
    ("free(new int);", FREE),
    ("delete new int[n];", FREE),
]
# The optimiser inlines these, and leaves the sized `delete`, which calls the replaced one.
FROM_MALLOC = "void *operator new(__SIZE_TYPE__ n) { return malloc(n); } void operator delete(void *p) { free(p); }\n"
FROM_ARENA = "char arena[64]; void *operator new(__SIZE_TYPE__) { return arena; } void operator delete(void *) {}\n"
REPLACED_CASES = [("int *p = new int; use(p); delete p;", None)]


def output(*command, given):
    return subprocess.run(command, input=given, capture_output=True, text=True).stdout


def disagreements(head, cases, *flags):
    source = head + "\n".join(f"void case{number}(int n, char *s) {{ int a[4]; {body} use(a); }}"
                              for number, (body, _) in enumerate(cases))
    ir = output("clang", "--target=x86_64-linux-gnu", "-w", "-S", "-emit-llvm", "-o-", *flags, "-", given=source)
    text = output("mlir-translate", "--import-llvm", given=ir)
    starts = [(text.count("\n", 0, match.start()), int(match[1]))
              for match in re.finditer(r"llvm.func [^@\n]*@\w*case(\d+)", text)]
    assert len(starts) == len(cases)
    found = [[] for _ in cases]
    for each in json.loads(output("mlir-llvm-lsp", "check", "--format=json", "-", given=text))["diagnostics"]:
        found[max(start for start in starts if start[0] < each["range"]["start"]["line"])[1]].append(each["code"])
    return [(body, code, codes) for (body, code), codes in zip(cases, found) if codes != ([code] if code else [])]


wrong = [*disagreements(C_HEAD, C_CASES, "-xc", "-O0"), *disagreements(CXX_HEAD, CXX_CASES, "-xc++", "-O0"),
         *disagreements(CXX_HEAD + FROM_MALLOC, REPLACED_CASES, "-xc++", "-O2"),
         *disagreements(CXX_HEAD + FROM_ARENA, REPLACED_CASES, "-xc++", "-O2")]
assert not wrong, "\n".join(map(str, wrong))
