# RUN: %python %s
"""A file is newer for as long as any item shows it, and then all of its text is read as newer."""

import random

from lsp import Client, text_of

SIGN, PLAIN = "<alignment = 4>", "{alignment = 4 : i64}"
DIE = "llvm.func @die() attributes {noreturn}\n"


def function(name, spelling):
    load = f"%v = llvm.load %p {spelling} : !llvm.ptr -> i32"
    return f"llvm.func @{name}(%p: !llvm.ptr) {{\n  {load}\n  llvm.return\n}}\n"


def seen(document):
    return [(d["code"], d["range"]["start"]["line"], d["message"]) for d in document.diagnostics()]


with Client() as client:
    document = client.open(DIE + function("f", PLAIN) + function("g", PLAIN))
    [(code, _, message)] = seen(document)
    assert code == "attribute-dropped" and "--mlir-version=23" in message
    assert "noreturn" not in document.ask("mlirLlvm/translate")["text"]

    document.replace(PLAIN, SIGN)
    [remark] = document.diagnostics()
    assert remark["code"] == "newer-syntax" and text_of(document.text, remark["range"]) == "<"
    assert "noreturn" in document.ask("mlirLlvm/translate")["text"]

    # The field is in no table, so only another item can show that it is no mistake.
    alias = '#type = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", endianity = 1>\n'
    generator = random.Random(1)
    states = set()
    names = ["f", "g", "h"]
    document = client.open(alias + DIE + "".join(function(name, PLAIN) for name in names), "file:///edited.mlir")
    for _ in range(40):
        start = document.text.index("%p ", document.text.index("@" + generator.choice(names))) + 3
        document.edit(start, document.text.index(" : !llvm.ptr ->", start),
                      generator.choice([SIGN, PLAIN, PLAIN, PLAIN, "<alignmnet = 4>", "<"]))
        fresh = client.open(document.text, "file:///fresh.mlir")
        assert seen(document) == seen(fresh), (document.text, seen(document), seen(fresh))
        states.add(tuple(sorted(set(document.codes()))))
        fresh.close()
    assert ("newer-syntax",) in states and ("attribute-dropped", "syntax") in states, states
