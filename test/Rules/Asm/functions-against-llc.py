# RUN: rm -rf %t && mkdir %t && cd %t && %python %s
"""functions-against-llc.py [SEED [COUNT]]: a function gets a backend's error if and only if `llc` refuses it.

The functions are made of ops that all fail when they are compiled alone, in surroundings that may or may not cure that.
What is said of a function is the same alone, among many, and after typing it in.
"""
import random
import subprocess
import sys

from lsp import Client

SLOTS = "".join(f"%s{n}N = llvm.alloca %one x i32 : (i32) -> !llvm.ptr\n" for n in range(4))
FOUR = ('llvm.inline_asm has_side_effects operand_attrs = [{}' + ", {elementtype = i32}" * 4 + '] "", '
        '"*m,*m,*m,*m,~{ecx},~{edx},~{esi},~{edi}" OPERANDS : (!llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> ()')


def asm(text):
    return f'llvm.inline_asm has_side_effects "{text}", "" : () -> ()'


def used_or_not(op, type):
    return [f"%rN = {op}", f"%rN = {op}\nllvm.store %rN, %p : {type}, !llvm.ptr"]


# N stands for a number that is the piece's own.
TARGETS = {
    "i686-unknown-linux-gnu": [
        SLOTS + FOUR.replace("OPERANDS", "%s0N, %s1N, %s2N, %s3N"), FOUR.replace("OPERANDS", "%p, %q, %u, %v"),
        asm("undefined_op"), asm("jmp .LnoN"), asm(".LyesN: nop") + "\n" + asm("jmp .LyesN"),
        asm(".pushsection .data") + "\n" + asm(".popsection"), asm(".popsection"),
        *used_or_not('llvm.call_intrinsic "llvm.x86.bmi.pdep.32"(%i, %i) : (i32, i32) -> i32', "i32")],
    "nvptx64-nvidia-cuda": [
        *used_or_not("llvm.intr.sin(%x) : (f32) -> f32", "f32"),
        *used_or_not("llvm.intr.exp(%x) : (f32) -> f32", "f32"),
        'llvm.inline_asm has_side_effects "", "w" %i : (i32) -> ()'],
}
REFUSALS = {"asm-backend", "feature-missing", "backend-unsupported"}


def make_function(number, pieces):
    body = ""
    for position in range(random.choice([1, 1, 2, 3])):
        name = f"{number}_{position}"
        piece = random.choice(pieces).replace("N", name)
        if random.random() < 0.25:
            piece = f"llvm.br ^after{name}\n^dead{name}:\n{piece}\nllvm.br ^after{name}\n^after{name}:"
        body += piece + "\n"
    return (f"llvm.func @f{number}(%p: !llvm.ptr, %q: !llvm.ptr, %u: !llvm.ptr, %v: !llvm.ptr, %i: i32, %x: f32) {{\n"
            f"%one = llvm.mlir.constant(1 : i32) : i32\n{body}llvm.return\n}}\n")


def llc_refuses(triple, function):
    ir = subprocess.run(["mlir-translate", "--mlir-to-llvmir"], input=function, text=True, capture_output=True,
                        check=True).stdout
    kind = "asm" if triple.startswith("nvptx") else "obj"
    return subprocess.run(["llc", f"-mtriple={triple}", f"-filetype={kind}", "--disable-symbolication", "-o", "out"],
                          input=ir, text=True, capture_output=True).returncode != 0


def refusals(document, first_line=0):
    return [(each["range"]["start"]["line"] + first_line, each["message"]) for each in document.diagnostics()
            if each["code"] in REFUSALS]


def compare(triple, functions):
    with Client(f"--triple={triple}") as client:
        expected, line, refused = [], 0, 0
        for number, function in enumerate(functions):
            alone = refusals(client.open(function, f"file:///{number}.mlir"), line)
            assert bool(alone) == llc_refuses(triple, function), (triple, function, alone)
            expected += alone
            refused += bool(alone)
            line += function.count("\n")
        assert 0 < refused < len(functions), (triple, refused)
        assert refusals(client.open("".join(functions), "file:///all.mlir")) == expected

        typed = client.open("// end\n", "file:///typed.mlir")
        for function in functions:
            typed.replace("// end", function + "// end")
            if random.random() < 0.5:
                typed.diagnostics()
        assert refusals(typed) == expected


random.seed(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
for triple, pieces in TARGETS.items():
    compare(triple, [make_function(n, pieces) for n in range(int(sys.argv[2]) if len(sys.argv) > 2 else 16)])
