# REQUIRES: x86_64-host, system-linux
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s
"""registers-against-run.py [SEED [COUNT]]: what is said of an asm statement's registers is what running it shows.

Each statement is made at random, and runs on this machine with its operands in r12, r13 and r14.
"""
import json
import random
import re
import struct
import subprocess
import sys
from pathlib import Path

OTHERS = ["rax", "rbx", "rdx", "rsi"]
OUTPUT, *INPUTS = OPERANDS = ["r12", "r13", "r14"]
WATCHED = OTHERS + OPERANDS
# S stands for a source and D for a destination. Some changes are undone after the piece that stands for `...`.
PIECES = ["movq S, D", "movq $$77, D", "addq S, D", "xorq D, D", "incq D", "leaq 8(S), D", "mulq S", "cmpq S, D",
          "movq D, D", "xchgq D, D", "orq D, D", "addq $$0, D", "rep; nop", "pushq D; ...; popq D",
          "addq $$8, D; ...; subq $$8, D", "notq D; ...; notq D", "xchgq S, D; ...; xchgq S, D",
          "movq D, %r8; ...; movq %r8, D", "jmp 1f; ...; 1:"]
ROUNDS = 4


def make_piece():
    source, destination = random.sample(["$0", "$0", "$1", "$2"] + [f"%{each}" for each in OTHERS], 2)
    piece = random.choice(PIECES).replace("S", source).replace("D", destination)
    return piece.replace("...", make_piece()) if "..." in piece else piece


def findings(statements):
    # An output that the template never names would be reported in the place of the undeclared registers.
    Path("all.mlir").write_text("".join(
        f'llvm.func @f{n}(%a: i64, %b: i64) {{ %r = llvm.inline_asm has_side_effects "/* $0 */ {each}", '
        '"=&r,r,r,~{r8}" %a, %b : (i64, i64) -> i64 llvm.return }\n' for n, each in enumerate(statements)))
    done = subprocess.run(["mlir-llvm-lsp", "check", "--format=json", "--triple=x86_64-linux-gnu", "all.mlir"],
                          capture_output=True, text=True)
    said = [set() for _ in statements]
    for each in json.loads(done.stdout)["diagnostics"]:
        own = said[each["range"]["start"]["line"] - 1]
        if each["code"] == "asm-register-undeclared":
            own.update(re.findall(r"~\{(\w+)\}", each["message"]))
        elif written := re.search(r"changes the input \$(\d)", each["message"]):
            own.add(OPERANDS[int(written[1])])
        else:
            assert each["code"] == "asm-output-unset", each
    return said


def changed_by_running(statements):
    starts = [[random.getrandbits(62) for _ in WATCHED] for _ in range(ROUNDS)]
    lines = [".globl _start", "_start:", "leaq results(%rip), %r15"]
    for statement in statements:
        text = re.sub(r"\$(\$|\d)", lambda m: "$" if m[1] == "$" else "%" + OPERANDS[int(m[1])], statement)
        for values in starts:
            lines += [f"movabsq ${value}, %{name}" for name, value in zip(WATCHED, values)] + [text]
            lines += [f"movq %{name}, (%r15); addq $8, %r15" for name in WATCHED]
    size = 8 * len(WATCHED) * ROUNDS * len(statements)
    lines += [f"movl $1, %eax; movl $1, %edi; leaq results(%rip), %rsi; movl ${size}, %edx; syscall",
              "movl $60, %eax; xorl %edi, %edi; syscall", f".lcomm results, {size}"]
    Path("run.s").write_text("\n".join(lines) + "\n")
    subprocess.run(["clang", "-nostdlib", "-static", "run.s", "-o", "run"], check=True)
    with open("results", "wb") as out:
        subprocess.run(["./run"], stdout=out, check=True)
    ends = struct.iter_unpack(f"{len(WATCHED)}Q", Path("results").read_bytes())
    return [{name for start in starts for name, before, after in zip(WATCHED, start, next(ends)) if before != after}
            - {OUTPUT} for _ in statements]


random.seed(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
statements = ["; ".join(make_piece() for _ in range(random.choice([1, 1, 2, 3])))
              for _ in range(int(sys.argv[2]) if len(sys.argv) > 2 else 600)]
reported = real = 0
for statement, said, changed in zip(statements, findings(statements), changed_by_running(statements)):
    assert said <= changed, (statement, said, changed)
    assert said == changed or ";" in statement or statement.startswith("xchg"), (statement, said, changed)
    reported += len(said)
    real += len(changed)
print(f"{reported} of {real} changed registers were reported")
assert reported > 0.7 * real
