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

    # An error that comes only when the object is laid out is still its own statement's.
    statements = [f'"b .+{4 * n + 4}", "=r,r,r"' for n in range(40)]
    statements[11] = statements[11].replace("+48", "+49")
    assert found(statements) == {11: "asm-backend"}
    # Two statements' labels do not clash, nor does one's missing feature become another's.
    assert found([f'"here: add $0, $1, #{n}", "=r,r,r"' for n in (1, 2, 99999)]) == {2: "asm-backend"}
    mixed = [crc, '"mrs $0, rndr", "=r,r,r"', '"mrs $0, nowhere", "=r,r,r"', '"mov $0, xzr", "=r,r,r"']
    assert found(mixed) == {0: "feature-missing", 1: "feature-missing", 2: "asm-backend"}

    # However many are refused, each gets its own answer.
    document = client.open("llvm.func @f() {\n" + "".join(
        f'llvm.inline_asm has_side_effects "{"mvo x0," if n % 2 else "crc32w w0, w0, w0 //"} {n}", "" : () -> ()\n'
        for n in range(1200)) + "llvm.return\n}", "file:///many.mlir")
    messages = [each["message"] for each in document.diagnostics()]
    assert len(messages) == 1200 and all(f"'mvo x0, {n}'" in messages[n] for n in range(1, 1200, 2))
    assert all("needs '+crc'" in each for each in messages[::2])
