# RUN: rm -rf %t && mkdir %t && cd %t && %python %s
"""Accesses with known strides have the bank conflicts and the sectors that the vendors' guides give them."""

import math
import re
from pathlib import Path

from launch import attempt, report
from running import imported

TYPES = {1: "i8", 2: "i16", 4: "i32", 8: "i64", 16: "<4 x i32>", 32: "<8 x i32>"}
TOP = "@tile = internal addrspace(3) global [65536 x i8] undef\n"


def kernel(lines, chip):
    head = ('target triple = "nvptx64-nvidia-cuda"\n' + TOP
            + "define ptx_kernel void @kernel(ptr addrspace(1) %buffer) {\n"
              "%tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()" if not chip else
            'target triple = "amdgcn-amd-amdhsa"\ntarget datalayout = "e-p3:32:32-p8:128:128:128:48"\n' + TOP
            + f'define amdgpu_kernel void @kernel(ptr addrspace(1) %buffer) "target-cpu"="{chip}" {{\n'
              "%tid = call i32 @llvm.amdgcn.workitem.id.x()")
    return imported("\n".join([head, *lines, "ret void", "}"]), Path("kernel.mlir")).read_text()


def remarks(lines, chip=None, block=None, grid=1):
    """Returns each remark's code, the text of its line, and its numbers."""
    text = kernel(lines, chip)
    found = report(text, "--count-accesses", f"--block={block or (64 if chip else 32)}", f"--grid={grid}",
                   "--arg=i8[65536]=0")
    assert found["status"] == "returned" and not found["diagnostics"], found["diagnostics"]
    return [(each["code"], text.splitlines()[each["range"]["start"]["line"] - 1],
             [int(number.replace(",", "")) for number in re.findall(r"\d[\d,]*", each["message"])])
            for each in found["remarks"]]


def address(name, space, stride, start=0, lane="%tid"):
    return [f"%{name}.scaled = mul i32 {lane}, {stride}", f"%{name}.offset = add i32 %{name}.scaled, {start}",
            f"%{name} = getelementptr i8, ptr addrspace({space}) {'@tile' if space == 3 else '%buffer'}, "
            f"i32 %{name}.offset"]


def load(n, space, size, stride, start=0, lane="%tid", alignment=None):
    return [*address(f"at{n}", space, stride, start, lane),
            f"load {TYPES[size]}, ptr addrspace({space}) %at{n}, align {alignment or min(size, 16)}"]


def numbers(lines, **launch):
    return [each[2] for each in remarks(lines, **launch)]


# A stride of S elements conflicts gcd(S, lanes of a phase) ways. The numbers: ways, accesses, passes, and the fewest.
for chip, wave in (None, 32), ("gfx942", 64):
    cases = [(size, stride) for size in (4, 8, 16) for stride in (1, 2, 3, 4, 6, 8, 16, 32, 33)]
    lines = [line for n, (size, stride) in enumerate(cases) for line in load(n, 3, size, size * stride)]
    wanted = [[ways, 1, ways * phases, phases] for size, stride in cases
              if (ways := math.gcd(stride, 128 // size)) > 1 and (phases := wave * size // 128)]
    assert numbers(lines, chip=chip) == wanted, (chip, numbers(lines, chip=chip), wanted)

# Lanes share a word, so neither a broadcast nor bytes side by side conflict.
assert numbers([*load(0, 3, 4, 0), *load(1, 3, 1, 1), *load(2, 3, 2, 4), *load(3, 3, 1, 8)]) == [[2, 1, 2, 1]]
# The backend splits what is too wide or is not aligned.
assert numbers([*load(0, 3, 32, 32), *load(1, 3, 16, 16, alignment=4)]) == [[2, 2, 16, 8], [4, 4, 16, 4]]

# Lanes 4 to 7 of each eight are a row further on. They conflict with 0 to 3, but AMD reads them in another phase.
ROWS = ["%column = and i32 %tid, 3", "%row = and i32 %tid, 4", "%down = shl i32 %row, 1", "%half = and i32 %tid, 16",
        "%across = lshr i32 %half, 2", "%first = or i32 %column, %down", "%slot = or i32 %first, %across",
        *address("at", 3, 16, lane="%slot"), "load <4 x i32>, ptr addrspace(3) %at",
        "store <4 x i32> zeroinitializer, ptr addrspace(3) %at"]
assert ["llvm.store" in line for _, line, _ in remarks(ROWS)] == [False, True]
assert ["llvm.store" in line for _, line, _ in remarks(ROWS, chip="gfx942")] == [True]
assert remarks(ROWS, chip="gfx950") == remarks(load(0, 1, 4, 512), chip="gfx1100") == []

# The numbers: sectors, their size, the fewest; then accesses, sectors and the fewest in all.
for size, stride, start, sectors, fewest in [(4, 4, 0, 4, 4), (4, 4, 4, 5, 4), (4, 8, 0, 8, 4), (4, 1024, 0, 32, 4),
                                             (4, 0, 0, 1, 1), (4, -4, 124, 4, 4), (2, 6, 0, 6, 2), (16, 32, 0, 32, 16)]:
    wanted = [[sectors, 32, fewest, 6, 6 * sectors, 6 * fewest]] * (sectors > fewest)
    lines = ["%lane = and i32 %tid, 31", *load(0, 1, size, stride, start, "%lane")]
    assert numbers(lines, grid=3, block=64) == wanted, (size, stride, start)

# Only the first 48 lanes are within the resource.
BUFFER = ["%resource = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %buffer, i16 0, "
          "i64 768, i32 159744)", "%at = mul i32 %tid, 16",
          "call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %resource, i32 %at, i32 0, i32 0)"]
assert numbers(BUFFER, chip="gfx942") == [[6, 128, 2, 1, 6, 2]]
assert numbers(BUFFER, chip="gfx90a") == [[12, 64, 3, 1, 12, 3]]

# Rows of 128 bytes conflict 8 ways, unless they are padded.
for count, type in (1, "i32"), (4, "{i32, i32, i32, i32}"):
    for pitch, wanted in (128, [[8, 1, 8 * count, count]]), (144, []):
        assert wanted == numbers([*address("at", 3, pitch), f"call {type} @llvm.nvvm.ldmatrix.sync.aligned.m8n8."
                                  f"x{count}.b16.p3(ptr addrspace(3) %at)"]), (count, pitch)

# Every lane writes, and only the first eight read.
COPY = [*address("to", 3, 32), *address("from", 1, 64), "%reads = icmp ult i32 %tid, 8",
        "%size = select i1 %reads, i32 16, i32 0"]
for call in ["call void @llvm.nvvm.cp.async.cg.shared.global.16.s(ptr addrspace(3) %to, ptr addrspace(1) %from, "
             "i32 %size)",
             'call void asm sideeffect "cp.async.cg.shared.global [$0], [$1], 0x10, $2;", "r,l,r"('
             "ptr addrspace(3) %to, ptr addrspace(1) %from, i32 %size)"]:
    found = remarks([*COPY, call, "call void @llvm.nvvm.cp.async.wait.all()"])
    assert sorted((code, counts) for code, line, counts in found if "cp.async" in line) == [
        ("access-uncoalesced", [8, 32, 4, 1, 8, 4]), ("bank-conflict", [2, 1, 8, 4])], found

# In round R, only the lanes whose number is R modulo 4 load. They make no access with those of another round.
LOOP = ["br label %loop", "loop:", "%round = phi i32 [0, %0], [%next, %latch]", "%turn = and i32 %tid, 3",
        "%is = icmp eq i32 %turn, %round", "br i1 %is, label %body, label %latch", "body:", *load(0, 3, 4, 128),
        "br label %latch", "latch:", "%next = add i32 %round, 1", "%more = icmp ult i32 %next, 4",
        "br i1 %more, label %loop, label %end", "end:"]
assert numbers(LOOP) == [[8, 4, 32, 4]] and numbers(LOOP, chip="gfx942") == [[8, 4, 64, 8]]

# Counting orders nothing, and is only on request.
text = kernel([*address("own", 3, 8), "store i32 %tid, ptr addrspace(3) %own", "%v = load i32, ptr addrspace(3) @tile",
               *address("to", 1, 4), "store i32 %v, ptr addrspace(1) %to"], None)
plain, counted = (report(text, "--block=32", "--arg=i32[32]", *flag) for flag in ([], ["--count-accesses"]))
assert [each["code"] for each in plain["diagnostics"]] == ["data-race"] and not plain["remarks"]
assert counted["remarks"] and counted | {"remarks": []} == plain

done = attempt(kernel(load(0, 3, 4, 128), None), "--count-accesses", "--block=32")
assert done.returncode == 0 and ("remark: a warp has a bank conflict of 32 ways here; in all, 1 access takes 32 "
                                 "passes, where 1 would do [bank-conflict]") in done.stderr, done.stderr
