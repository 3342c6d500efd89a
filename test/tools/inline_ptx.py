"""Runs kernels that are written in LLVM IR and have inline PTX, in the current folder."""

import json
import struct

import launch
import running
from words import read_words

TRIPLE = 'target triple = "nvptx64-nvidia-cuda"\n'


def asm(result, text, constraints, *operands):
    """Returns a call of that asm."""
    escaped = text.replace("\\", "\\5C").replace('"', "\\22").replace("\n", "\\0A")
    return f'call {result} asm sideeffect "{escaped}", "{constraints}"({", ".join(operands)})'


def module_of(body, others=""):
    """The kernel has `%out`, and the thread's number in `%tid`."""
    ir = f"""{TRIPLE}{others}
define ptx_kernel void @kernel(ptr addrspace(1) %out) {{
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
{body}
  ret void
}}"""
    return running.output_of("mlir-translate", "--import-llvm", stdin=ir)


def options_for(words, threads):
    return ["--function=kernel", f"--block={threads}", f"--arg=i64[{words}]=0"]


def words_after(module, words, threads=1):
    """Returns the 64-bit words of `%out` after a run that must end well."""
    report = launch.report(module, *options_for(words, threads), "--save=saved")
    assert report["status"] == "returned" and not report["diagnostics"], json.dumps(report["diagnostics"])[:2000]
    return read_words("saved/arg0.npy", words, "Q")


def results_of(functions, names, inputs):
    """Calls each function of three `i64` on each row of inputs, and returns a list of results for each function."""
    rows = ", ".join("[3 x i64] [" + ", ".join(f"i64 {word}" for word in row) + "]" for row in inputs)
    lines = []
    for index, name in enumerate("abc"):
        lines += [f"%at{name} = getelementptr [3 x i64], ptr addrspace(1) @inputs, i32 %tid, i32 {index}",
                  f"%{name} = load i64, ptr addrspace(1) %at{name}"]
    for index, name in enumerate(names):
        lines += [f"%r{index} = call i64 @{name}(i64 %a, i64 %b, i64 %c)",
                  f"%p{index} = getelementptr [{len(inputs)} x i64], ptr addrspace(1) %out, i32 {index}, i32 %tid",
                  f"store i64 %r{index}, ptr addrspace(1) %p{index}"]
    table = f"@inputs = internal addrspace(1) constant [{len(inputs)} x [3 x i64]] [{rows}]\n"
    words = words_after(module_of("\n".join(lines), table + functions), len(names) * len(inputs), len(inputs))
    return [words[at:at + len(inputs)] for at in range(0, len(words), len(inputs))]


def awkward_word(random):
    """Returns 64 bits that are often at an edge, as an integer or as a float of some width."""
    def part(code, bits):
        kind = random.randrange(5)
        if kind == 0:
            return random.getrandbits(bits)
        if kind == 1:
            return random.randrange(-3, 70) % 2 ** bits
        if kind == 2:
            return ((1 << random.choice([7, 8, 15, bits - 1, bits - 1])) - random.randrange(2)) % 2 ** bits
        real = random.choice([random.uniform(-2, 2), random.uniform(-6e4, 6e4), random.randrange(-9, 9) / 2,
                              random.choice([float("inf"), -float("inf"), float("nan"), -0.0])])
        return int.from_bytes(struct.pack("<" + code, real), "little")
    code, bits = random.choice([("e", 16), ("f", 32), ("f", 32), ("d", 64)])
    return sum(part(code, bits) << at for at in range(0, 64, bits))
