# RUN: %python %s
"""The hovers of an item are kept, but never past a change of anything that they depend on."""
from lsp import Client, RequestError, text_of

FIELDS = "!llvm.struct<(" + ", ".join(["f32"] * 20 + ["ptr"]) + ")>"
TEXT = f"""!word = i32
#place = loc("a.py":1:2)
module attributes {{llvm.data_layout = "e-p:32:32"}} {{
  llvm.func @callee(!word)
  llvm.func @f(%x: !word) {{
    %s = llvm.mlir.poison : {FIELDS}
    %t = llvm.mlir.undef : {FIELDS} // again
    %sum = llvm.add %x, %x : !word loc(#place)
    llvm.call @callee(%sum) : (!word) -> ()
    llvm.return
  }}
  llvm.func @huge(%p: !llvm.ptr) {{
    %big = llvm.mlir.constant(dense<7> : vector<2000000xi8>) : vector<2000000xi8>
    %zero = llvm.mlir.constant(0 : i32) : i32
    %first = llvm.extractelement %big[%zero : i32] : vector<2000000xi8>
    llvm.store %first, %p : i8, !llvm.ptr
    llvm.return
  }}
}}
"""

with Client() as client:
    document = client.open(TEXT)

    def hover(needle):
        return document.ask("textDocument/hover", position=document.at(needle))["contents"]["value"]

    for needle, before, old, new, after in (
        ("llvm.add", "add i32", "!word = i32", "!word = i64", "add i64"),
        ("!word =", "Size 8 bytes", "!word = i64", "!word = i16", "Size 2 bytes"),
        ("#place)", "a.py", "a.py", "b.py", "b.py"),
        ("ptr)> // again", "Size 4 bytes", "p:32:32", "p:16:16", "Size 2 bytes"),
        ("@callee(%sum", "declare void", "llvm.func @callee", "llvm.func extern_weak @callee", "declare extern_weak"),
    ):
        assert before in hover(needle), hover(needle)
        document.replace(old, new)
        assert after in hover(needle), hover(needle)

    # A kept hover moves with its item, also in a list of fields that repeats an earlier one.
    document.replace("module", "\n\nmodule")
    span = document.ask("textDocument/hover", position=document.at("ptr)> // again"))["range"]
    assert span["start"] == document.at("ptr)> // again") and text_of(document.text, span) == "ptr"

    # What stands in for a constant that is too large is not shown as if LLVM got it.
    for needle in "%big =", "llvm.extractelement", "llvm.store":
        assert "is not expanded" in hover(needle) and "poison" not in hover(needle).partition("---")[0], needle
    assert "poison" not in hover("@huge") and "ret void" in hover("llvm.return\n  }\n}")

    # Requests that wait for one table each get their own answer, whatever becomes of the others.
    document.replace("llvm.add", "llvm.mul")
    first = client.last_id + 1
    client.last_id += 3
    client.send_all(*({"id": first + n, "method": "textDocument/hover",
                       "params": {"textDocument": {"uri": document.uri}, "position": document.at(needle)}}
                      for n, needle in enumerate(["llvm.mul", "llvm.call", "llvm.mul"])),
                    {"method": "$/cancelRequest", "params": {"id": first}})
    assert "call void @callee" in client.result(first + 1)["contents"]["value"]
    assert "mul i16" in client.result(first + 2)["contents"]["value"]
    try:
        assert "mul i16" in client.result(first)["contents"]["value"]
    except RequestError as error:
        assert error.code == -32800
