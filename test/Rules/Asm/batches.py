# RUN: %python %s
"""Statements that are compiled together are judged as each would be alone."""
from lsp import Client


def found(statements):
    body = "".join(f"%r{n} = llvm.inline_asm {each} %a, %a : (i32, i32) -> i32\nllvm.store %r{n}, %p : i32, !llvm.ptr\n"
                   for n, each in enumerate(statements))
    document = client.open(f"llvm.func @f(%a: i32, %p: !llvm.ptr) {{\n{body}llvm.return\n}}")
    return {each["range"]["start"]["line"] // 2: each["code"] for each in document.diagnostics()}


with Client("--triple=aarch64-linux-gnu") as client:
    statements = [f'"add ${{0:w}}, ${{1:w}}, #{n}", "=r,r,r"' for n in range(150)]
    statements[37] = statements[37].replace("#37", "#99999")
    statements[90] = '"mov ${0:w}, ${1:w}; add ${0:w}, ${0:w}, ${2:w}", "=r,r,r"'
    statements[91] = statements[90].replace("=r", "=&r")
    statements[120] = statements[120].replace("=r,r,r", "=r,r,r,~{x30}")
    assert found(statements) == {37: "asm-backend", 90: "asm-early-clobber", 120: "asm-clobber-unknown"}

    # The first must not hide the fault of the second.
    crc = '"crc32w ${0:w}, ${1:w}, ${2:w}", "=r,r,r"'
    assert found(['".arch armv8-a+crc", "=r,r,r"', crc]) == {1: "feature-missing"}
    assert found(['".zero 100000000000", "=r,r,r"']) == {0: "asm-backend"}
