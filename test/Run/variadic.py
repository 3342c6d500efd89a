# RUN: %python %s
"""The interpreter's `va_list` fits the code that clang makes for each ABI."""

import sys
import tempfile
from pathlib import Path

from running import INPUTS, account_of, compiled, for_target, imported, natively, run

TRIPLES = """x86_64-linux-gnu x86_64-linux-gnux32 x86_64-pc-windows-msvc i386-linux-gnu i686-pc-windows-msvc
             aarch64-linux-gnu aarch64_be-linux-gnu arm64-apple-macos aarch64-pc-windows-msvc armv7-linux-gnueabihf
             riscv32-linux-gnu riscv64-linux-gnu powerpc-linux-gnu powerpc64-linux-gnu powerpc64le-linux-gnu
             s390x-linux-gnu wasm32-wasi loongarch64-linux-gnu mips-linux-gnu mips64-linux-gnuabi64
             x86_64-w64-mingw32 sparcv9-linux-gnu""".split()

wrong = 0
with tempfile.TemporaryDirectory() as folder:
    source = INPUTS / "variadic.c"
    expected = natively(source, Path(folder))
    for index, triple in enumerate(TRIPLES):
        # MLIR cannot import a constant of PowerPC's own long double.
        plain = ["-mlong-double-64"] if triple.startswith("powerpc") else []
        ir = compiled(source, "-O0" if index % 2 else "-O2", *for_target(triple), *plain)
        report = run(imported(ir, Path(folder, "variadic.mlir")))
        if (report["status"], report["stdout"]) != ("returned", expected):
            print(triple, report["stdout"], account_of(report), sep="\n")
            wrong += 1
sys.exit(wrong > 0)
