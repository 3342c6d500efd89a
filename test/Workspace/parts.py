# RUN: rm -rf %t && mkdir -p %t && %python %s %t
"""A test that split-file divides gets the results of the files that the real split-file makes of it."""

import json
import random
import subprocess
import sys
from pathlib import Path

from lsp import Client, apply_edits

folder = Path(sys.argv[1])
HEAD = "// RUN" + ": rm -rf %t && split-file %s %t\n"
VALID = ["#a = 1\nllvm.func @f() attributes {a = #a}\n", "module {\n  llvm.func @f(i32)\n}\n",
         "// A comment.\nllvm.func @f() {\n  llvm.return\n}\n// Another.\n",
         "llvm.func @f()\n// -----\nllvm.func @f(i1)\n"]
FAULTY = ["llvm.func @f() attributes {a = #a}\n", "llvm.func @f() {\n  llvm.return\n",
          "module {\n  llvm.func @g() {\n    llvm.call @f() : () -> ()\n    llvm.return\n  }\n}\n",
          "llvm.func @f(%p: !llvm.ptr<i32>) {\n  %0 = llvm.load %p : !llvm.ptr<i32>\n  llvm.return\n}\n"]
OTHER = {".c": "void f(int *p)  {   \n    *p = 1; // expected-error {{no}}\n// -----\n",
         ".sv": "module Baz;\nendmodule\n",
         ".ll": "define void @f() {\n  ret void\n}\n", "": "This is prose, and no llvm.func.\n", ".txt": FAULTY[3]}


def run(*arguments):
    return subprocess.run(["mlir-llvm-lsp", *map(str, arguments)], capture_output=True, text=True)


def findings(*paths):
    return [(Path(d["file"]), d["range"]["start"]["line"], d["range"]["start"]["column"], d["code"], d["message"])
            for d in json.loads(run("check", "--format=json", *paths).stdout)["diagnostics"]]


def split(test, out, *options):
    subprocess.run(["split-file", *options, test, out], check=True)
    return {path.name: path for path in out.iterdir()}


def make(seed, bodies):
    """Writes a test, and returns it with the names of its parts that are MLIR."""
    rng, text, names = random.Random(seed), HEAD, []
    for number in range(rng.randint(2, 5)):
        is_mlir = number == 1 or rng.random() < 0.6
        extension, body = (rng.choice([".mlir", ""]), rng.choice(bodies)) if is_mlir else rng.choice([*OTHER.items()])
        text += f"{rng.choice(['//', '//', '#', ';'])}--- p{number}{extension}\n{body}"
        names += [f"p{number}{extension}"] * is_mlir
    test = folder / f"{seed}.mlir"
    test.write_text(text)
    return test, names


for seed in range(12):
    test, names = make(seed, VALID + FAULTY)
    parts = split(test, folder / f"parts-{seed}", "--leading-lines")
    assert [f[1:] for f in findings(test)] == [f[1:] for f in findings(*(parts[name] for name in names))], test

    parts = split(test, folder / f"before-{seed}")
    run("check", "--fix", test, *(parts[name] for name in names))
    for name, fixed in split(test, folder / f"after-{seed}").items():
        assert fixed.read_text() == parts[name].read_text(), (test, name)

for seed in range(100, 105):
    test, names = make(seed, VALID)
    parts = split(test, folder / f"parts-{seed}")
    wanted = [f"//--- {name}\n" * (len(names) > 1) + run("translate", parts[name]).stdout for name in names]
    assert run("translate", test).stdout == "".join(wanted) and "@f" in wanted[0], test

C = OTHER[".c"]
TEXT = f"{HEAD}#--- a.mlir\n#a = 1\nllvm.func @first()\n//--- b.c\n{C}#--- c.mlir\n#a = 2\n   llvm.func @last()\n"
with Client() as client:
    document = client.open(TEXT)
    assert document.codes() == []
    preview = document.ask("mlirLlvm/translate", scope="module", position=document.at("@last"))["text"]
    assert "@last" in preview and "@first" not in preview
    assert document.ask("textDocument/hover", position=document.at("void")) is None
    assert not document.ask("textDocument/completion", position=document.at("void"))["items"]
    assert [each["name"] for each in document.ask("textDocument/documentSymbol")] == ["first", "last"]
    edits = document.ask("textDocument/formatting", options={"tabSize": 2, "insertSpaces": True,
                                                             "trimTrailingWhitespace": True})
    assert apply_edits(TEXT, edits) == TEXT.replace("   llvm.func", "llvm.func")

    document.replace("b.c", "b.mlir")
    assert "syntax" in document.codes()
    document.replace("b.mlir", "b.cpp")
    assert document.codes() == []

    # Without split-file, a header is a comment like any other.
    document = client.open(f"{HEAD}//--- Aliases\n#a = 1\n//--- Users\n{FAULTY[0]}", "file:///comments.mlir")
    assert document.codes() == ["syntax"]
    document.replace("split-file", "mlir-opt")
    assert document.codes() == []
