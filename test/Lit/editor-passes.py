# The passes of a RUN line as a log, whose first dump is the input.
# RUN: rm -rf %t && mkdir %t && %python %s %t
import sys
from pathlib import Path

from littest import RUN, TEST
from lsp import Client, RequestError


def passes(document, at=None, line=0):
    return document.ask("mlirLlvm/passes", runLine=line, position=at and document.at(at))["dumps"]


def after(document, dump):
    return document.ask("mlirLlvm/passChange", dump=dump)["after"]


def refusal(ask):
    try:
        ask()
    except RequestError as error:
        return str(error)
    raise AssertionError("it was answered")


SPLIT = f"""{RUN} mlir-opt %s -split-input-file -verify-diagnostics -cse | mlir-opt -split-input-file -canonicalize

// -----

func.func @first(%x: i32) -> i32 {{
  %a = arith.muli %x, %x : i32
  %b = arith.muli %x, %x : i32
  %zero = arith.subi %a, %b : i32
  return %zero : i32
}}

// -----

// expected-error @below {{{{expected attribute value}}}}
#broken = ?

// -----

func.func private @last()
"""

with Client() as client:
    document = client.open(TEST)
    assert [each["changedBy"] for each in passes(document, line=1)] == [None, "convert-to-llvm"]
    assert "arith.addi" in after(document, 1) and "llvm.add" in after(document, 2)
    line = next(n for n, text in enumerate(after(document, 2).splitlines()) if "llvm.add" in text)
    assert document.ask("mlirLlvm/passOrigin", dump=2, side="after", line=line)["dump"] == 2
    assert document.ask("mlirLlvm/passFindings") == {"findings": []}
    assert "no such RUN line" in refusal(lambda: passes(document, line=2))

    for text in SPLIT, SPLIT.replace("\n", "\r\n"):
        document = client.open(text)
        for at in "mlir-opt", "%zero":
            assert [each["changedBy"] for each in passes(document, at)] == [None, "cse", "canonicalize"]
            assert "@first" in after(document, 1)
        assert [each["changed"] for each in passes(document, "@last")] == [True, False, False]
        assert "@last" in after(document, 1) and "@first" not in after(document, 3)

    # A pass that fails leaves the dumps before it.
    document = client.open(TEST.replace("-convert-to-llvm |", "-convert-to-llvm -transform-interpreter |", 1))
    assert [(each["changedBy"], each["failed"]) for each in passes(document)] == [
        (None, False), ("convert-to-llvm", False), (None, True)]

    # A line that only checks a file has the passes of the line that wrote it.
    document = client.open(f"{RUN} mlir-opt %s -cse -o %t.a\n{RUN} mlir-opt %s -sccp > %t.b\n"
                           f"{RUN} FileCheck %s < %t.a\n{RUN} FileCheck %s --input-file=%t.b\nmodule {{}}\n")
    assert [passes(document, line=line)[1]["pass"] for line in (2, 3)] == ["cse", "sccp"]

    # The search for a wrong result calls the input dump 0 too.
    document = client.open(f"""{RUN} mlir-opt %s -convert-to-llvm
func.func @main() -> i32 {{
  %zero = arith.constant 0 : i32
  %none = arith.divsi %zero, %zero : i32
  return %none : i32
}}
""")
    passes(document)
    found = document.ask("mlirLlvm/bisect")
    assert found["dump"] == 1 and "already faults in dump 0" in found["title"], found

    assert "shop-opt" in refusal(lambda: passes(client.open(f"{RUN} shop-opt %s\n")))
    assert "expected" in refusal(lambda: passes(client.open(TEST.replace("%x, %x", "%x %x"))))

    reproducer = "module {\n" + TEST.split("\n\n")[1] + """}
{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(cse), convert-to-llvm)",
      disable_threading: false,
      verify_each: true
    }
  }
#-}
"""
    for text in reproducer, f"$ make\nk.mlir:1:1: error: a pass has failed\n{reproducer}make: *** Error 1\n":
        document = client.open(text)
        assert [line["command"] for line in document.ask("mlirLlvm/runLines")] == [
            "builtin.module(func.func(cse), convert-to-llvm)"]
        assert [each["pass"] for each in passes(document)] == ["input", "cse", "convert-to-llvm"]
        assert "arith.addi" in after(document, 1)
        assert "llvm.add" in document.ask("mlirLlvm/testOutput")["text"]
        assert "failure" not in document.ask("mlirLlvm/passes", runLine=0)
    document = client.open(reproducer.replace("convert-to-llvm", "transform-interpreter"))
    assert "could not find" in document.ask("mlirLlvm/passes", runLine=0)["failure"]
    assert document.ask("mlirLlvm/testOutput")["test"]["isReproducer"]

# A pass that crashes is the last dump. This tool stops as if the second pass had crashed.
folder = Path(sys.argv[1])
(folder / ".mlir-llvm-lsp.yaml").write_text("tool: ./shop-opt\n")
(folder / "shop-opt").write_text("""#!/bin/sh
case "$*" in *print-ir*) ;; *) exec mlir-opt "$@" ;; esac
mlir-opt "$@" 2>&1 | sed '/After Canonicalizer/,$d' >&2
echo "Stack dump:" >&2
kill -SEGV $$
""")
(folder / "shop-opt").chmod(0o755)
with Client("--allow-tools", root=folder) as client:
    text = TEST.replace("-convert-to-llvm |", "-convert-to-llvm -canonicalize |", 1)
    dumps = passes(client.open(text, (folder / "test.mlir").as_uri()))
    assert [(each["pass"], each["changed"], each["failed"]) for each in dumps] == [
        ("input", True, False), ("convert-to-llvm", True, False), ("canonicalize", False, True)], dumps
