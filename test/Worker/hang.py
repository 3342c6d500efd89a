# RUN: %python %s
from lsp import Client

TEXT = """llvm.mlir.alias external @a : !llvm.func<ptr ()> {
  %0 = llvm.mlir.addressof @a : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.mlir.ifunc external @i : !llvm.func<void ()>, !llvm.ptr @a
llvm.func @f(%x: i32) -> i32 {
  %0 = llvm.add %x, %x : i32
  llvm.return %0 : i32
}
"""

with Client() as client:
    document = client.open(TEXT)
    # The other function answers while MLIR spins on the ifunc.
    pull = client.start("textDocument/diagnostic", {"textDocument": {"uri": document.uri}})
    assert "add i32" in document.ask("textDocument/hover", position=document.at("llvm.add "))["contents"]["value"]
    assert not any(message.get("id") == pull for message in client.unclaimed)

    [hang] = [d for d in client.result(pull)["items"] if d["range"]["start"]["line"] == 4]
    assert hang["code"] == "toolchain-crash", hang
    assert "hangs" in hang["message"] and "10 s" in hang["message"], hang

    # It is not tried again: no worker is lost to a hover, a preview or an edit elsewhere.
    document.replace("llvm.add ", "llvm.mul ")
    assert hang in document.diagnostics()
    workers = set(client.workers())
    assert document.ask("textDocument/hover", position=document.at("llvm.mlir.ifunc")) is None
    assert document.ask("mlirLlvm/translate")["stale"]
    assert workers <= set(client.workers())
