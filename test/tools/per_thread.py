"""Has each thread of a block call functions on its own operands. All values are given as their bits."""

from pathlib import Path
from typing import NamedTuple

from launch import report
from running import imported
from words import read_words, write_words

WIDTHS = {"i1": 1, "i16": 16, "i32": 32, "i64": 64, "half": 16, "bfloat": 16, "float": 32, "double": 64,
          "<2 x half>": 32, "<2 x bfloat>": 32}


class Call(NamedTuple):
    name: str
    results: list[str]
    parameters: list[str]
    # A row of operands for each thread.
    rows: list[list[int]]
    # The index of a parameter that must be a constant. It is the first row's.
    immediate: int = -1


def kernel_of(body: str, declarations: str = "") -> str:
    """Returns the module of a kernel in LLVM IR, which has `%in`, `%out` and `%tid`."""
    text = f"""target triple = "nvptx64-nvidia-cuda"
{declarations}
define ptx_kernel void @kernel(ptr %in, ptr %out) {{
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
{body}
  ret void
}}"""
    return imported(text, Path("kernel.mlir")).read_text()


def run_calls(calls: list[Call], *options: str) -> list[list[list[int]]]:
    """Returns each call's results for each thread."""
    threads = len(calls[0].rows)
    lines = ["%own.in = getelementptr i64, ptr %in, i32 %tid", "%own.out = getelementptr i64, ptr %out, i32 %tid"]
    declarations, given, written = set(), [], 0

    def emit(instruction: str) -> str:
        lines.append(f"%v{len(lines)} = {instruction}")
        return f"%v{len(lines) - 1}"

    for call in calls:
        operands = []
        for index, kind in enumerate(call.parameters):
            bits = f"i{WIDTHS[kind]}"
            value = emit(f"load {bits}, ptr " + emit(f"getelementptr i64, ptr %own.in, i32 {len(given)}"))
            value = emit(f"bitcast {bits} {value} to {kind}")
            operands.append(f"{kind} {call.rows[0][index] if index == call.immediate else value}")
            given += [row[index] for row in call.rows]
        whole = call.results[0] if len(call.results) == 1 else "{" + ", ".join(call.results) + "}"
        declarations.add(f"declare {whole} @{call.name}({', '.join(call.parameters)})")
        result = emit(f"call {whole} @{call.name}({', '.join(operands)})")
        for index, kind in enumerate(call.results):
            value = emit(f"extractvalue {whole} {result}, {index}") if len(call.results) > 1 else result
            bits = "i8" if kind == "i1" else f"i{WIDTHS[kind]}"
            value = emit(f"{'zext' if kind == 'i1' else 'bitcast'} {kind} {value} to {bits}")
            lines.append(f"store {bits} {value}, ptr " + emit(f"getelementptr i64, ptr %own.out, i32 {written}"))
            written += threads
    write_words("given.npy", given, 64)
    found = report(kernel_of("\n".join(lines), "\n".join(sorted(declarations))), f"--block={threads}",
                   "--arg=given.npy", f"--arg=i64[{written}]=0", "--save=saved", *options)
    assert found["status"] == "returned" and not found["diagnostics"], found["diagnostics"]
    numbers = read_words("saved/arg1.npy", written, "Q")
    columns = (numbers[start:start + threads] for start in range(0, written, threads))
    return [[list(row) for row in zip(*[next(columns) for _ in call.results])] for call in calls]
