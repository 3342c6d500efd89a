# RUN: %python %s %S/Inputs/triton.tar.xz
"""Our assembly of a Triton kernel against Triton's own.

The archive has the last dump that Triton 3.6 prints for three kernels of bench/kernels, and the assembly that it made.
Its LLVM is a few months older than ours, which changes some arithmetic on addresses.
"""
import re
import sys
import tarfile
from collections import Counter

from lsp import Client

with tarfile.open(sys.argv[1]) as archive:
    FILES = {each.name: archive.extractfile(each).read().decode() for each in archive}


def assembly_of(text):
    document = client.open(text)
    answer = document.ask("mlirLlvm/translate", emit="asm", optLevel=3)
    document.close()
    return answer["text"]


def both(kernel, suffix):
    return assembly_of(FILES[f"triton-{kernel}.last.mlir"]), FILES[f"triton-{kernel}.ref.{suffix}"]


def instructions(ptx):
    """Each instruction of the kernel, with its operands."""
    body = ptx.split(".entry")[1].split("// -- End function")[0]
    return [" ".join(line.split()) for line in re.findall(r"^\s+((?:@!?%\w+\s+)?[a-z][^;\n]*);", body, re.M)]


def opcodes(ptx):
    names = (re.sub(r"^@\S+ ", "", each).split()[0] for each in instructions(ptx))
    return Counter(name for name in names if not re.match(r"(add|mul|mad|or|cvt)\..*[bsu](32|64)$", name))


def descriptor(assembly):
    return re.findall(r"\.(?:amdhsa_\w+|max_flat_workgroup_size:|uniform_work_group_size:) +\d+", assembly)


PLAIN = """module attributes {llvm.target_triple = "nvptx64-nvidia-cuda"} {
  llvm.func @k(%p: !llvm.ptr<3>, %i: i32, %j: i32, %n: i64) attributes {target_cpu = "sm_80"} {
    %a = llvm.sext %i : i32 to i64
    %b = llvm.sext %j : i32 to i64
    %product = llvm.mul %a, %b : i64
    %sum = llvm.add %product, %n : i64
    llvm.store %sum, %p : i64, !llvm.ptr<3>
    llvm.return
  }
}"""

with Client() as client:
    plain = assembly_of(PLAIN)
    as_triton = assembly_of(PLAIN.replace('llvm.target_triple = "nvptx64-nvidia-cuda"', 'ttg.target = "cuda:80"'))
    assert "mad.wide" in as_triton and ".b32 k_param_0" in as_triton, as_triton
    assert "mad.wide" not in plain and ".b64 k_param_0" in plain, plain

    ours, theirs = both("softmax-cuda80", "ptx")
    assert len(instructions(theirs)) > 100 and instructions(ours) == instructions(theirs), ours

    ours, theirs = both("matmul-cuda80", "ptx")
    assert opcodes(theirs).total() > 300 and opcodes(ours) == opcodes(theirs), (opcodes(ours), opcodes(theirs))

    ours, theirs = both("softmax-hip942", "s")
    assert len(descriptor(theirs)) > 30 and descriptor(ours) == descriptor(theirs), descriptor(ours)

    # The worker keeps nothing of Triton's. The comment keeps the answer out of the cache.
    assert assembly_of(PLAIN + " // again") == plain
