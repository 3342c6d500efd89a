# RUN: %python %s
"""Code on which the search would be quadratic is still checked."""

from lsp import Client

STEP = """  %at{0} = llvm.load %slot : !llvm.ptr -> !llvm.ptr
  %next{0} = llvm.getelementptr %at{0}[1] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %next{0}, %slot : !llvm.ptr, !llvm.ptr
"""
TEXT = f"""llvm.func @f(%p: !llvm.ptr {{llvm.readonly}}, %n: i32) {{
  %slot = llvm.alloca %n x !llvm.ptr : (i32) -> !llvm.ptr
  llvm.store %p, %slot : !llvm.ptr, !llvm.ptr
{"".join(map(STEP.format, range(6000)))}
  llvm.store %n, %next9 : i32, !llvm.ptr
  llvm.return
}}"""

with Client() as client:
    [found] = client.open(TEXT).diagnostics()
assert found["code"] == "readonly-written", found
# Of a long path, only the ends are shown.
assert len(found["relatedInformation"]) == 12, found

LINK = """llvm.func @f{0}(%p: !llvm.ptr {{llvm.readonly}}) {{
  llvm.call @f{1}(%p) : (!llvm.ptr) -> ()
  llvm.return
}}
"""
END = "llvm.func @f1000(%p: !llvm.ptr) {\n  llvm.store %p, %p : !llvm.ptr, !llvm.ptr\n  llvm.return\n}\n"

with Client() as client:
    chain = client.open("".join(LINK.format(n, n + 1) for n in range(1000)) + END).diagnostics()
assert len(chain) == 1000 and all("writes through %p" in each["message"] for each in chain)
# The way to the write is given only if that is near.
assert len(chain[0]["relatedInformation"]) == 1
assert chain[-50]["relatedInformation"][-1]["message"] == "@f1000 writes through it here"
