# RUN: %python %s
"""After any edits, the diagnostics are those of opening the final text afresh.

For a longer soak: random-edits.py SEEDS FILE...
"""

import random
import re
import sys
from pathlib import Path

from lsp import Client, read

SAMPLE = """#file = loc("a.c":1:1)
!pair = !llvm.struct<"pair", (i32, ptr)>
#features = #llvm.target_features<["+avx2"]>
module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu"} {
  llvm.comdat @c {
    llvm.comdat_selector @clear any
  }
  llvm.mlir.global internal @g(dense<[1, 2]> : tensor<2xi32>) : !llvm.array<2 x i32>
  llvm.func linkonce_odr @clear(%p: !llvm.ptr, %x: i32) comdat(@c::@clear) {
    llvm.store %x, %p : i32, !llvm.ptr loc(#late)
    llvm.return
  }
  // é😀
  llvm.func @f(%p: !llvm.ptr {llvm.readonly}, %s: !pair) -> i32 attributes {target_features = #features} {
    %0 = llvm.extractvalue %s[0] : !pair
    llvm.call @clear(%p, %0) : (!llvm.ptr, i32) -> ()
    %1 = llvm.mlir.addressof @g : !llvm.ptr
    %2 = llvm.inline_asm "movl ($1), $0", "=r,r" %1 : (!llvm.ptr) -> i32
    llvm.return %2 : i32 loc(#file)
  }
  llvm.func @h(!llvm.struct<"pair", (i32, ptr)>)
}
#late = loc(#file)
// -----
func.func @f(%x: i32) -> i32 {
  %0 = call @f(%x) : (i32) -> i32
  return %0 : i32
}
"""
TYPED = ["{", "}", "(", ")", '"', "\n", "//", " ", "x", "1", ",", "@f", "i64", "%0", "#file", "\n// -----\n",
         "\nllvm.func @g()\n", "module {\n"]


def random_edit(draw, text):
    start = draw.randrange(len(text) + 1)
    lines = [match.span() for match in re.finditer(r".*\n", text)] or [(0, 0)]
    words = [match.span() for match in re.finditer(r"[@#!%]?\w+", text)] or [(0, 0)]
    line, word = draw.choice(lines), draw.choice(words)
    return draw.choice([
        (start, start, draw.choice(TYPED)),
        (start, min(len(text), start + draw.randint(1, 12)), ""),
        (*word, text[slice(*draw.choice(words))]),
        (*line, ""),
        (line[0], line[0], text[slice(*draw.choice(lines))]),
    ])


def replay(typist, reader, text, seed):
    draw = random.Random(seed)
    document, undo = typist.open(text), []
    for _ in range(16):
        # Undoing keeps the text near to valid, where most can go wrong.
        if undo and draw.random() < 0.4:
            document.edit(*undo.pop())
        else:
            start, end, typed = random_edit(draw, document.text)
            undo.append((start, start + len(typed), document.text[start:end]))
            document.edit(start, end, typed)
        # Otherwise the next edit lands while checks are under way.
        if draw.random() < 0.5:
            edited, fresh = document.diagnostics(), reader.open(document.text).diagnostics()
            assert edited == fresh, f"seed {seed}:\n{document.text}\nedited: {edited}\nfresh: {fresh}"


with Client() as typist, Client() as reader:
    # An item that broke the translation of others is let back in when its module becomes a nested one.
    document = typist.open(SAMPLE.replace("  llvm.comdat @c {\n", ""))
    document.diagnostics()
    document.replace("#features =", "llvm.func @outer()\n#features =")
    assert document.diagnostics() == reader.open(document.text).diagnostics()

    # It stays out of its users' slices whether or not the item that had it quarantined still parses.
    document = typist.open(SAMPLE.replace("  llvm.comdat @c {\n", ""))
    document.diagnostics()
    document.replace("llvm.return\n", "llvm.func\n")
    assert document.diagnostics() == reader.open(document.text).diagnostics()

    seeds = int(sys.argv[1]) if sys.argv[1:] else 40
    for name, text in ((path, read(path)) for path in sys.argv[2:]) if sys.argv[2:] else [("", SAMPLE)]:
        for seed in range(seeds):
            # Each file gets edits of its own.
            replay(typist, reader, text, f"{Path(name).name} {seed}")
