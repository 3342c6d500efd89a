# RUN: %python %s
"""Hover and a code action offer the promises that an argument provably keeps."""

import subprocess

from lsp import Client, apply_edits

CONTEXT = """
llvm.func @unknown(!llvm.ptr)
llvm.func @strlen(!llvm.ptr {llvm.nocapture, llvm.readonly})
llvm.func @nothing(%q: !llvm.ptr) { llvm.return }
llvm.func linkonce_odr @inexact(%q: !llvm.ptr) { llvm.return }
"""
BOTH = ["llvm.readonly", "llvm.nocapture"]


def function(body, argument="%p: !llvm.ptr", linkage=""):
    return f"llvm.func {linkage} @f({argument}, %n: i32) {{\n  {body}\n  llvm.return\n}}"


def generic(properties):
    return f""""llvm.func"() <{{{properties}function_type = !llvm.func<void (i32, ptr)>, sym_name = "f"}}> ({{
^entry(%n: i32, %p: !llvm.ptr):
  "llvm.return"() : () -> ()
}}) : () -> ()"""


def call(callee):
    return function(f"llvm.call @{callee}(%p) : (!llvm.ptr) -> ()")


def offers(document):
    place = document.at("%p")
    actions = document.ask("textDocument/codeAction", range={"start": place, "end": place}, context={"diagnostics": []})
    ours = [action for action in actions if action["title"].startswith("Add llvm.")]
    return {action["title"].split()[1]: action["edit"]["changes"][document.uri] for action in ours}


LOAD = "%v = llvm.load %p : !llvm.ptr -> i32"
CASES = [
    (function(LOAD), BOTH),
    (function(LOAD, '%p: !llvm.ptr loc("here")'), BOTH),
    (function(LOAD, "%p: !llvm.ptr {llvm.nocapture}"), ["llvm.readonly"]),
    (function("", "%p: !llvm.ptr {llvm.writeonly}"), ["llvm.nocapture"]),
    (function("llvm.store %n, %p : i32, !llvm.ptr"), ["llvm.nocapture"]),
    (function('%c = llvm.icmp "eq" %p, %p : !llvm.ptr'), ["llvm.readonly"]),
    (function("%v = llvm.load volatile %p : !llvm.ptr -> i32"), []),
    (function("%i = llvm.ptrtoint %p : !llvm.ptr to i64"), []),
    (function(LOAD, linkage="weak"), []),
    (call("nothing"), BOTH),
    (call("strlen"), BOTH),
    (call("unknown"), []),
    (call("inexact"), []),
    (generic(""), BOTH),
    (generic("arg_attrs = [{}, {}], "), BOTH),
]

with Client() as client:
    for source, expected in CASES:
        text = source + CONTEXT
        document = client.open(text)
        assert document.codes() == [], source
        offered = offers(document)
        assert list(offered) == expected, (source, list(offered))
        hover = document.ask("textDocument/hover", position=document.at("%p"))["contents"]["value"]
        remark = hover.partition("is provably")[2]
        assert [name for name in BOTH if name in remark] == expected, (source, hover)
        document.close()

        for name, edits in offered.items():
            document = client.open(apply_edits(text, edits))
            assert document.codes() == [] and name not in offers(document), document.text
            subprocess.check_output(["mlir-translate", "--mlir-to-llvmir"], input=document.text.encode())
            document.close()
