# RUN: %python %s
# A reproducer is read alike with and without a console's messages around it.
import json
import random
import subprocess

from lsp import Client, apply_edits, text_of
from reproducers import as_saved, console, made_by

SOURCE = """#map = affine_map<(d0) -> (d0 + 1)>
module attributes {shop.map = #map} {
  llvm.func @f(%p: !llvm.ptr {llvm.readonly}, %x: i32) {
    llvm.store %x, %p : i32, !llvm.ptr
    llvm.return
  }
}
"""


def ours(text, *words):
    return subprocess.run(["mlir-llvm-lsp", *words, "-"], input=text.encode(), capture_output=True)


def findings(document):
    return [(each["code"], text_of(document.text, each["range"])) for each in document.diagnostics()]


def formatted(document):
    edits = document.ask("textDocument/formatting", options={"tabSize": 2, "insertSpaces": True})
    return apply_edits(document.text, edits)


with Client() as client:
    for seed in range(24):
        chance = random.Random(seed)
        options = chance.choice([[], ["--mlir-print-debuginfo"], ["--mlir-print-op-generic"]])
        alone = made_by(["mlir-opt", "--allow-unregistered-dialect", *options], SOURCE, "test-pass-failure")
        before, after = console(chance), console(chance)
        document = client.open(alone, f"file:///{seed}.mlir")
        expected = findings(document)
        assert [code for code, _ in expected if code != "unknown-dialect"] == ["readonly-written"], expected
        document.edit(len(alone), len(alone), after)
        document.edit(0, 0, before)
        assert findings(document) == expected, document.text

        document.replace("    llvm.store" if "    llvm.store" in alone else '    "llvm.store', "\t" + (
            "llvm.store" if "    llvm.store" in alone else '"llvm.store'))
        tidy = formatted(document)
        assert tidy.startswith(before) and tidy.endswith(after) and "\t" not in tidy[len(before):-len(after)], tidy

        # A mistake within the IR is reported there.
        for old, new in ("llvm.return", "llvm.retrun"), ("    llvm.ret", "oops\n    llvm.ret"), ("\n  }\n", "\n"):
            start = document.text.find(old, len(before), len(document.text) - len(after))
            if start < 0:
                continue
            document.edit(start, start + len(old), new)
            lines = [each["range"]["start"]["line"] for each in document.diagnostics() if each["severity"] == 1]
            first = before.count("\n")
            assert lines and all(first <= line < first + alone.count("\n") for line in lines), document.text
            document.edit(start, start + len(new), old)

        # Without a pipeline, it is no reproducer.
        document.edit(0, len(document.text), "It fails\n" + alone.replace("mlir_reproducer", "shop"))
        assert "syntax" in document.codes(), document.text

        if seed % 4 == 0:
            pasted = as_saved(chance, before + alone + after)
            assert ours(pasted, "translate").stdout == ours(alone, "translate").stdout != b"", pasted
            assert ours(pasted, "check").returncode == 0, pasted

# A fix changes the IR, and not a message that quotes the same code.
OLD = "  llvm.func @f(!llvm.ptr<i32>)\n"
quotes = "in.mlir:2:3: error: no such type\n" + OLD
alone = made_by(["mlir-opt"], "llvm.func @f(!llvm.ptr)", "test-pass-failure")
outdated = alone.replace("!llvm.ptr", "!llvm.ptr<i32>")
assert ours(quotes + outdated + quotes, "check", "--fix").stdout.decode() == quotes + alone + quotes

# Other code beside a reproducer's module is no message, and neither is any text of a test.
alone = made_by(["mlir-opt", "--allow-unregistered-dialect"], SOURCE, "test-pass-failure")
for text in ("func.func private @a()\nfnc @b()\n" + alone, alone + "func.func private @a(i3x)\n",
             alone + "// -----\nfnc @b()\n", "// RUN" ": mlir-opt %s\nIt fails\n" + alone):
    report = json.loads(ours(text, "check", "--format=json").stdout)
    assert '"syntax"' in json.dumps(report), text
