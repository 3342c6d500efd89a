# RUN: %python %s
"""A function on which the search would be quadratic is still checked."""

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
