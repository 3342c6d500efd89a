"""Opens generated files of one size and of ten times that, to show what grows out of proportion."""

from typing import Callable

from lsp import Client
from measure import memory_mib, milliseconds, print_header, print_row


def repeat(pattern: str, count: int) -> str:
    return "".join(pattern.format(n=n, next=n + 1) for n in range(count))


def function(body: str) -> str:
    return f"llvm.func @f() {{\n{body}  llvm.return\n}}\n"


SHAPES: dict[str, tuple[int, Callable[[int], str]]] = {
    "functions": (3_000, lambda n: repeat("llvm.func @f{n}() {{\n  llvm.return\n}}\n", n)),
    "aliases": (20_000, lambda n: repeat('#l{n} = loc("a.c":{n}:1)\n', n)),
    "blocks": (3_000, lambda n: function(repeat("  llvm.br ^b{n}\n^b{n}:\n", n))),
    "chunks": (300, lambda n: repeat("llvm.func @f(i{next})\n// -----\n", n)),
    "asm statements": (200, lambda n: 'module attributes {llvm.target_triple = "x86_64"} {\n' + function(
        repeat('  llvm.inline_asm has_side_effects "addl $${n}, %eax", "~{{eax}}" : () -> ()\n', n)) + "}\n"),
    "diagnostics": (300, lambda n: repeat("llvm.func @f{n}() -> i32 {{\n  llvm.return\n}}\n", n)),
    "functions on one line": (25_000, lambda n: repeat("llvm.func @f{n}(i32, i32, i32) -> i64 ", n)),
}


def open_afresh(text: str) -> tuple[float, float]:
    with Client() as client:
        client.open("llvm.func @warm()", "file:///warm.mlir").diagnostics()
        return milliseconds(lambda: client.open(text).diagnostics()), memory_mib(client)


if __name__ == "__main__":
    print_header("Many", "N", "Open N, ms", "Open 10 N, ms", "Memory N, MiB", "Memory 10 N, MiB")
    for name, (count, generate) in SHAPES.items():
        (small_time, small_memory), (large_time, large_memory) = (open_afresh(generate(count * k)) for k in (1, 10))
        print_row(name, f"{count:,}", small_time, large_time, small_memory, large_memory)
