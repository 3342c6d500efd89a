# REQUIRES: ptxas
# RUN: %python %s
"""The figures of GPU kernels are those that the backend and ptxas print."""
import json
import re
import subprocess


def kernel(target, count):
    """All of its loads are live at once."""
    loads = "".join(f"%v{n} = llvm.load volatile %own : !llvm.ptr<1> -> f32\n" for n in range(count))
    stores = "".join(f"llvm.store volatile %v{n}, %own : f32, !llvm.ptr<1>\n" for n in range(count))
    lane = "nvvm.read.ptx.sreg.tid.x" if "cuda" in target else "rocdl.workitem.id.x"
    return f"""module attributes {{ttg.target = "{target}"}} {{
    llvm.func @k(%p: !llvm.ptr<1>) attributes {{nvvm.kernel}} {{
    %lane = {lane} : i32
    %own = llvm.getelementptr %p[%lane] : (!llvm.ptr<1>, i32) -> !llvm.ptr<1>, f32
    {loads}{stores}llvm.return }} }}"""


def run(text, *arguments):
    return subprocess.run(["mlir-llvm-lsp", *arguments, "-"], input=text, capture_output=True, text=True, check=True)


def figures(text, *options):
    [function] = json.loads(run(text, "explain", "--format=json", *options).stdout)["functions"]
    return function


for count in 40, 600:
    text = kernel("hip:gfx942", count)
    found, assembly = figures(text), run(text, "translate", "-O2", "--emit=asm").stdout
    for key, field in dict(registers=".vgpr_count", spills=".vgpr_spill_count", occupancy="; Occupancy",
                           stackBytes=".private_segment_fixed_size").items():
        assert found[key] == int(re.search(rf"{field}: +(\d+)", assembly)[1]), (key, found)
    assert (found["spills"] > 0) == (count == 600)

    text = kernel("cuda:80", count)
    assert figures(text)["registers"] is None
    found = figures(text, "--ptxas=ptxas")
    assert min(count, 255) <= found["registers"] <= 255 and (found["spills"] > 0) == (count == 600), found
