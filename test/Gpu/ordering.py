# RUN: rm -rf %t && mkdir %t && cd %t && %python %s
"""Atomics, fences, blocks and waves order what they should and no more, and a launch is as it is asked for."""

from pathlib import Path

from launch import faults, refusal, report
from running import compiled, imported

RACE, DIVERGE = "data-race", "threads-diverge"
NVIDIA = ["--target=nvptx64-nvidia-cuda", "-march=sm_80"]
AMD = ["--target=amdgcn-amd-amdhsa", "-mcpu=gfx942", "-nogpulib"]

for target in NVIDIA, AMD:
    source = Path(__file__).with_name("Inputs") / "ordering.c"
    text = imported(compiled(source, *target), Path("ordering.mlir")).read_text()
    is_amd = target == AMD
    for kernel, grid, right, flawed in [
            ("message", 1, "[7, 0]", {1: RACE, 2: RACE}),
            ("locked", 4, "[10, 0]", {1: RACE}),
            ("counted", 3, "[384, 0]", {1: RACE}),
            ("cleared", 1, "[128, 0]", {1: RACE, 2: RACE}),
            ("exchanged", 2, "[16256, 0]", {1: RACE}),
            ("synchronous", 1, "[2016, 0]", {}),
            ("answered", 1, None if is_amd else "[1, 2]", {}),
            ("stored", 2, "[5, 0]", {1: RACE}),
            ("neighbours", 1, "[1, 0]" if is_amd else None, {1: RACE} if is_amd else {0: RACE, 1: RACE}),
            ("branching", 1, "[1, 0]", {1: RACE}),
            ("fresh", 2, "[3, 0]", {1: "uninitialised-read"}),
            ("masked", 1, "[6, 0]", {1: "division-by-zero"}),
            ("rounds", 1, "[1, 0]", {5: DIVERGE, 64: DIVERGE})]:
        options = [f"--function={kernel}", f"--grid={grid}", "--block=128", "--arg=i32[2]=0"]
        if right:
            found = report(text, *options, "--arg=0")
            assert not found["diagnostics"] and found["outputs"][0]["value"] == right, (target, kernel, found)
        for flaw, code in flawed.items():
            found = faults(text, *options, f"--arg={flaw}")
            assert [each[0] for each in found] == [code], (target, kernel, flaw, found)

    [(_, op, message)] = faults(text, "--function=stored", "--block=2,2", "--grid=1,2", "--arg=i32[1]=9", "--arg=1")
    assert "llvm.store" in op and message.startswith(
        "thread (1, 0) of block (0, 0) writes offset 0 of an argument's buffer of 4 bytes, "
        "which thread (0, 0) of block (0, 0) writes"), message
    [(_, _, message)] = faults(text, "--function=neighbours", "--block=200", "--arg=i32[2]", "--arg=0")
    assert message.startswith("in thread 128, "), message
    [(code, _, _)] = faults(text, "--function=spinning", "--grid=2", "--arg=i32[2]=0", "--steps=5000000")
    assert code == "limit"
    for option, words in [("--block=2000", "1 to 1,024 threads"), ("--grid=0", "a grid has"),
                          ("--grid=1,2,3,4", "--grid"), ("--block=", "--block"),
                          ("--shared=999999", "bytes of shared memory")]:
        assert words in refusal(text, "--function=stored", option), option

assert "is not a kernel" in refusal("llvm.func @main() {\n  llvm.return\n}", "--grid=2")
assert "requires a block of 32,1,1, not 64,1,1" in refusal(
    "llvm.func @k() attributes {nvvm.kernel, nvvm.reqntid = array<i32: 32>} {\n  llvm.return\n}", "--block=64")
# The number of these warps' threads overflows 32 bits.
assert "1 to 1,024 threads" in refusal(f"""
module attributes {{ttg.target = "cuda:80", "ttg.num-warps" = {2**27 + 1}}} {{
  llvm.func @k() attributes {{nvvm.kernel}} {{
    llvm.return
  }}
}}""")
