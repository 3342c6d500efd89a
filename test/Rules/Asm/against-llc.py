# RUN: rm -rf %t && mkdir %t && cd %t && %python %s
"""against-llc.py [SEED [COUNT]]: an asm statement is reported if and only if `llc` refuses it alone.

What is said of a statement among many is also what is said of it alone.
"""
import json
import random
import subprocess
import sys
from pathlib import Path

# Each has constraints, and lines of asm. Both are a mix of right and wrong; N stands for a number.
TARGETS = {
    "x86_64-unknown-linux-gnu": (
        ["=r,r", "=r,0", "=a,c", "=x,x", "=r,r,~{flags}", "=r,{nowhere}", "=r,i"],
        ["addl $$N, $0", "movl $1, $0", "adddl $$N, $0", "addq $1, $0", "shll $$N, $0", "movl ${1:z}, $0",
         "movq ${1:q}, ${0:q}", "paddd $1, $0", "here: nop", "1: jz 1b", ".byte N", ".bite N", ".code16",
         "jecxz 2f; .fill N, 1, 0x90; 2:"]),
    "aarch64-unknown-linux-gnu": (
        ["=r,r", "=r,0", "=w,w", "=r,I"],
        ["add $0, $1, #N", "mov ${0:w}, ${1:w}", "mvo $0, $1", "lsl $0, $1, #N", "crc32w ${0:w}, ${1:w}, ${1:w}",
         "fadd ${0:s}, ${1:s}, ${1:s}", "mrs $0, rndr", "here: nop", ".arch armv8-a+crc", "b .+N"]),
    "riscv64-unknown-linux-gnu": (
        ["=r,r", "=r,0", "=r,I"],
        ["addi $0, $1, N", "mv $0, $1", "mul $0, $1, $1", "clz $0, $1", "slli $0, $1, N", "adi $0, $1, 1",
         ".option arch, +m", "x${:uid}: nop"]),
    "thumbv7m-none-eabi": (
        ["=r,r", "=l,0", "=r,I"],
        ["adds $0, $1, #N", "mov $0, $1", "sadd8 $0, $1, $1", "moveq $0, $1", "it eq; moveq $0, $1", "movv $0, $1"]),
}
REFUSALS = {"asm-backend", "feature-missing"}


def make_statement(constraints, lines):
    text = "\\0A".join(random.choice(lines).replace("N", str(random.choice([1, 4, 31, 200, 4097, 99999])))
                       for _ in range(random.choice([1, 1, 2])))
    # Most statements have plain constraints, or few would reach the assembler.
    return f'"{text}", "{random.choice(constraints[:2] * 3 + constraints)}"'


def llc_refuses(triple, statement):
    ir = f"define i32 @f(i32 %a) {{\n%r = call i32 asm sideeffect {statement}(i32 %a)\nret i32 %r\n}}"
    done = subprocess.run(["llc", f"-mtriple={triple}", "-filetype=obj", "-o", "out.o"], input=ir, text=True,
                          capture_output=True)
    return done.returncode != 0


def write(name, statements):
    """The statement at position N is on line N + 1."""
    Path(name).write_text("".join(f"llvm.func @f{n}(%a: i32) -> i32 {{ %r = llvm.inline_asm has_side_effects {each} "
                                  "%a : (i32) -> i32 llvm.return %r : i32 }\n" for n, each in enumerate(statements)))
    return name


def compare(triple, statements):
    files = [write(f"{n}.mlir", [each]) for n, each in enumerate(statements)] + [write("all.mlir", statements)]
    done = subprocess.run(["mlir-llvm-lsp", "check", "--format=json", f"--triple={triple}", *files],
                          capture_output=True, text=True)
    said = {}
    for each in json.loads(done.stdout)["diagnostics"]:
        if each["code"] in REFUSALS:
            said.setdefault((Path(each["file"]).name, each["range"]["start"]["line"]), []).append(each["message"])
    refused = 0
    for n, statement in enumerate(statements):
        among_many, alone = said.get(("all.mlir", n + 1), []), said.get((f"{n}.mlir", 1), [])
        assert among_many == alone, (triple, statement, among_many, alone)
        assert bool(alone) == llc_refuses(triple, statement), (triple, statement, alone)
        refused += bool(alone)
    assert 0 < refused < len(statements), (triple, refused)


random.seed(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
count = int(sys.argv[2]) if len(sys.argv) > 2 else 20
for triple, parts in TARGETS.items():
    compare(triple, [make_statement(*parts) for _ in range(count)])
