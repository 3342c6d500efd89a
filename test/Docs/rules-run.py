# RUN: rm -rf %t && mkdir %t && cd %t && %python %s %root
"""When it is run, each page's bad example ends with the page's code, and its good example ends well."""

import re
import sys
from pathlib import Path

from launch import report
from lsp import read
from words import write_words

pages = Path(sys.argv[1], "docs/rules")

CANNOT_RUN = {
    "The toolchain refuses it, or it is about the text and not what the code does":
        "syntax verifier translation llvm-verifier not-translated unknown-dialect toolchain-crash limit legacy-syntax "
        "newer-syntax intrinsic-renamed unmet-expectation ignore-unknown tool-failed param-attr-* masked-shape "
        "constant-shape constant-element-type filecheck check-*",
    "The translator loses the mistake, and what is left is well defined": "attribute-dropped masked-alignment",
    "It is about a backend, which a run does not use": "backend-unsupported data-layout feature-* target-unknown",
    "A run does not interpret a CPU's assembly": "asm-*",
    "It needs a GPU's threads or its separate memories": "convergent-missing address-space-cast",
    "It is well defined, and a run's stack is as large as its memory": "alloca-in-loop",
    "It is only a declaration, whose fault depends on the target's registers": "libc-prototype",
}

USE = "define void @use(ptr %p) {\n  load i64, ptr %p\n  ret void\n}"
READ_RESULT = """llvm.func @main() -> i32 {
  %one = llvm.mlir.constant(1 : i64) : i64
  %slot = llvm.alloca %one x !llvm.array<2 x i32> : (i64) -> !llvm.ptr
  %zeros = llvm.mlir.zero : !llvm.array<2 x i32>
  llvm.store %zeros, %slot : !llvm.array<2 x i32>, !llvm.ptr
  %p = llvm.call @NAME(ARGUMENTS) : (TYPES) -> !llvm.ptr
  %v = llvm.load %p : !llvm.ptr -> i32
  llvm.return %v : i32
}
"""


def reading_result(example):
    """A pointer that outlives its right is a fault only once it is used."""
    name, parameters = re.search(r"@(\w+)\((.*)\) ->", example).groups()
    types = re.findall(r": ([!\w.]+)", parameters)
    arguments = ["%one" if type == "i64" else "%slot" for type in types]
    return READ_RESULT.replace("NAME", name).replace("ARGUMENTS", ", ".join(arguments)).replace(
        "TYPES", ", ".join(types))


def calling_scale(example):
    type = re.search(r"-> (\w+)", example)[1]
    return (f"llvm.func @f(%x: {type}) {{\n  %y = llvm.call @rt_scale(%x) : ({type}) -> {type}\n  llvm.return\n}}\n")


def linked(name, text):
    Path(name).write_text(text)
    return f"--link={name}"


OPTIONS = {
    "access-uncoalesced": ["--count-accesses", "--arg=i32[256]"],
    "bank-conflict": ["--count-accesses"],
    "call-mismatch": [linked("g.ll", "define fastcc void @g() {\n  ret void\n}")],
    "division-overflow": ["--arg=-2147483648"],
    "link-mismatch": [linked("scale.ll", "define double @rt_scale(double %x) {\n  ret double %x\n}")],
    "memory-leak": ["--leaks"],
    "noalias-broken": ["--function=f"],
    "null-access": ["--arg=null"],
    "tail-call-stack": [linked("use.ll", USE)],
    "wrong-result": ["--expect=r0:" + write_words("want.npy", -3)],
}
CALLERS = {"nocapture-escapes": reading_result, "stack-address-returned": reading_result,
           "link-mismatch": calling_scale}
# A run names what goes wrong in the end.
OUTCOMES = {"stack-address-returned": "use-after-scope", "link-mismatch": "call-mismatch"}

excused = set()
for pattern in " ".join(CANNOT_RUN.values()).split():
    assert (matches := set(pages.glob(f"{pattern}.md"))), pattern
    excused |= matches

for page in sorted(set(pages.glob("*.md")) - excused - {pages / "README.md"}):
    code = page.stem
    for title, wanted in ("Bad", [OUTCOMES.get(code, code)]), ("Good", []):
        example = re.search(rf"## {title}\n.*?```\w+\n(.*?)```", read(page), re.S)[1]
        found = report(example + (CALLERS[code](example) if code in CALLERS else ""), *OPTIONS.get(code, []))
        assert [each["code"] for each in found["diagnostics"] + found["remarks"]] == wanted, (code, title, found)
