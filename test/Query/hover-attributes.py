# RUN: %python %s
"""No part of an attribute shows the IR of its function or module, and what one is said to become is what it does."""

import re
import subprocess

from lsp import Client, position

NVVM = ["kernel", "reqntid = array<i32: 128>", "maxntid = array<i32: 128>", "minctasm = 2 : i32", "maxnreg = 32 : i32",
        "cluster_dim = array<i32: 2>", "cluster_max_blocks = 2 : i32"]
ROCDL = ["kernel", 'flat_work_group_size = "1,64"', "max_flat_work_group_size = 64 : i32", "waves_per_eu = 2 : i32",
         "reqd_work_group_size = array<i32: 64, 1, 1>", "uniform_work_group_size = false"]
TRITON = """\
module attributes {"ttg.num-warps" = 4 : i32, ttg.target = "cuda:80", my.own = [7, {inner = "x"}]} {
  llvm.func @f(%p: !llvm.ptr {tt.divisibility = 16 : i32, llvm.align = 32 : i64, my.flag})
      attributes {noinline = false, my.callee = @g, my.text = "nvvm.kernel"} {
    %0 = llvm.load %p {alignment = 64 : i64, tt.latency = 2 : i32} : !llvm.ptr -> i32
    llvm.return
  }
  llvm.func @g()
}
"""


def hover(document, needle):
    place = position(document.text, document.text.index(needle) + 1)
    answer = document.ask("textDocument/hover", position=place)
    return answer and answer["contents"]["value"]


def function(entry):
    return f"llvm.func @f() attributes {{{entry}}} {{\n  llvm.return\n}}\n"


def translated(text):
    return subprocess.check_output(["mlir-translate", "--mlir-to-llvmir"], input=text, text=True)


with Client() as client:
    cases = [(entry, function(entry))
             for entry in [f"nvvm.{each}" for each in NVVM] + [f"rocdl.{each}" for each in ROCDL]]
    cases += [(entry, f"module attributes {{{entry}}} {{\n}}\n")
              for entry in ('llvm.ident = "x"', 'llvm.data_layout = "E"', 'llvm.target_triple = "x86_64"')]
    cases.append(("nvvm.grid_constant",
                  "llvm.func @f(!llvm.ptr {llvm.byval = i32, nvvm.grid_constant}) attributes {nvvm.kernel}"))
    for number, (entry, text) in enumerate(cases):
        said = hover(client.open(text, f"untitled:{number}"), entry)
        spelling = re.match(r"`[^`]+` is `([^`]+)` in LLVM IR", said)[1]
        assert spelling in translated(text) and spelling not in translated(function("")), said

    document = client.open(TRITON)
    for needles, words in [(["ttg.target", "cuda:80"], "The GPU that Triton compiles for"),
                           (["ttg.num-warps"], "`num_warps`"), (["tt.divisibility", "16 :"], "is a multiple of this"),
                           (["llvm.align", "32 : i64"], "`align 32`"), (["64 : i64"], "load i32"),
                           (["@g"], "declare void @g()"), (["llvm.func"], "define void @f(")]:
        for needle in needles:
            assert words in hover(document, needle), needle
    for needle in "my.own", "[7", "inner", '"x"', "my.flag", "noinline", "false", "nvvm.kernel", "tt.latency":
        assert hover(document, needle) is None, needle
