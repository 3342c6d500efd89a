"""Builds kernels for AMD out of lines of LLVM IR, and holds the words that they write against a model's."""

import re
from pathlib import Path

from launch import report
from running import imported
from words import write_words


def kernel(lines: list[str], chip: str = "gfx942", top: str = "") -> str:
    """Returns the MLIR of a kernel that has `%out`, `%in` and `%tid`. In a line, `@.` stands for `@llvm.amdgcn.`."""
    body = re.sub(r"@\.", "@llvm.amdgcn.", "\n".join(["%tid = call i32 @.workitem.id.x()", *lines, "ret void"]))
    return imported(f"""target triple = "amdgcn-amd-amdhsa"
target datalayout = "e-p3:32:32-p5:32:32-p8:128:128:128:48-A5-G1-ni:8"
{top}
define amdgpu_kernel void @kernel(ptr addrspace(1) %out, ptr addrspace(1) %in) "target-cpu"="{chip}" {{
{body}
}}""", Path("kernel.mlir")).read_text()


def word_at(name: str, base: str, first: int) -> list[str]:
    """Returns the lines that make `%NAME` point to this thread's word of the row that starts at `first`."""
    return [f"%{name}.index = add i32 %tid, {first}",
            f"%{name} = getelementptr i32, ptr addrspace(1) %{base}, i32 %{name}.index"]


def require_words(text: str, threads: int, given: list[int], wanted: list[int], titles: list[str],
                  *options: str) -> None:
    """`%out` starts as zeros. Each title is that of one row of `threads` words."""
    found = report(text, f"--block={threads}", f"--arg=i32[{len(wanted)}]=0", "--arg=" + write_words("in.npy", given),
                   "--expect=0:" + write_words("want.npy", wanted), *options)
    messages = [each["message"] for each in found["diagnostics"]]
    element = re.search(r"element \[?(\d+)", "".join(messages))
    assert found["status"] == "returned" and not messages, (messages, element and titles[int(element[1]) // threads])
