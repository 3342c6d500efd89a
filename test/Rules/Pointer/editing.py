# RUN: %python %s
"""Editing a callee updates its callers, just as opening the new text would."""

import random

from lsp import Client

COUNT = 8
random.seed(1)


def statement():
    first, second = random.sample(["%p", "%q"], 2)
    return random.choice([
        f"llvm.store %v, {first} : i8, !llvm.ptr",
        f"llvm.store {first}, %g : !llvm.ptr, !llvm.ptr",
        "// nothing",
        "llvm.unfinished (",
        *6 * [f"llvm.call @f{random.randrange(COUNT)}({first}, {second}) : (!llvm.ptr, !llvm.ptr) -> ()"],
    ])


def function(n):
    promise = random.choice(["", " {llvm.readonly}", " {llvm.nocapture}"])
    return f"""llvm.func {random.choice(["", "", "", "weak"])} @f{n}(%p: !llvm.ptr{promise}, %q: !llvm.ptr) {{
  %v = llvm.mlir.zero : i8
  %g = llvm.mlir.addressof @g : !llvm.ptr
  {statement()}
  llvm.return
}}
"""


functions = [function(n) for n in range(COUNT)]
through_calls = 0
with Client() as client:
    document = client.open("llvm.mlir.global @g() : !llvm.ptr\n" + "".join(functions))
    for _ in range(120):
        n = random.randrange(COUNT)
        old, functions[n] = functions[n], function(n)
        document.replace(old, functions[n])
        edited = document.diagnostics()
        fresh = client.open(document.text, "file:///fresh.mlir")
        assert str(edited) == str(fresh.diagnostics()).replace("fresh.mlir", "test.mlir"), document.text
        fresh.close()
        through_calls += any(d["message"].startswith("the call to") for d in edited)
assert 0 < through_calls < 120, through_calls
