# RUN: %python %s %t.mlir
import os
import resource
import subprocess
import sys

from lsp import Client, RequestError

REST = "llvm.func @rest() -> i32 {\n  llvm.return\n}\n"

with Client() as client:
    def findings(text):
        return [(d["code"], d["message"]) for d in client.open(text).diagnostics()]

    def nested(depth):
        return f"llvm.func @f() attributes {{a = {'[' * (depth - 1)}{']' * (depth - 1)}}}\n"

    assert findings(nested(256)) == []
    [limit, rest] = findings(nested(100_000) + REST)
    assert limit[0] == "limit" and "256" in limit[1], limit
    assert rest[0] == "verifier"
    assert [code for code, _ in findings("module {\n" * 5000 + "}\n" * 5000)] == ["limit"]

    # A million elements and more are checked, but not expanded.
    huge = client.open("llvm.mlir.global @g(dense<1> : tensor<2000x2000xi8>) : !llvm.array<2000 x array<2000 x i8>>")
    preview = huge.ask("mlirLlvm/translate")
    assert "poison" in preview["text"] and "1,000,000 elements" in preview["notes"][0], preview
    huge.replace("array<2000 x i8>", "array<2001 x i8>")
    assert huge.codes() == ["constant-shape"]


def check_under_cap(command, mebibytes):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (mebibytes << 20, mebibytes << 20))
    return subprocess.run(["mlir-llvm-lsp", command, sys.argv[1]], preexec_fn=cap, capture_output=True, text=True)


if "MLIR_LLVM_LSP_SANITIZED" not in os.environ:
    with open(sys.argv[1], "w") as file:
        file.truncate(257 << 20)
    result = check_under_cap("check", 200)
    assert result.returncode == 1 and "256 MiB" in result.stdout and "[limit]" in result.stdout, result

    with open(sys.argv[1], "w") as file:
        file.write("llvm.mlir.global @g(dense<1> : tensor<2000000000xi64>) : !llvm.array<2000000000 x i64>")
    result = check_under_cap("translate", 500)
    assert result.returncode == 1 and "more memory" in result.stderr and not result.stdout, result

    # In the editor, such a document is held but not read, until an edit makes it smaller.
    with Client() as client:
        resource.prlimit(client.process.pid, resource.RLIMIT_DATA, (2 << 30, 2 << 30))
        line = "#a = [" + "0, " * 40 + "0]\n"
        count = (256 << 20) // len(line) + 1
        document = client.open(line * count + REST)
        [limit] = document.diagnostics()
        assert limit["code"] == "limit" and "256 MiB" in limit["message"], limit
        try:
            document.ask("textDocument/semanticTokens/full")
            raise AssertionError("it was read")
        except RequestError as refusal:
            assert "256 MiB" in str(refusal)
        filler = {"start": {"line": 0, "character": 0}, "end": {"line": count, "character": 0}}
        document.change({"range": filler, "text": ""})
        assert document.codes() == ["verifier"]
