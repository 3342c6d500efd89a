# RUN: %python %s %t.log
"""A pass log in the editor, open or on disk."""

import sys
from pathlib import Path

from lsp import Client, RequestError

LOG = """// -----// IR Dump After Parse (parse) //----- //
#loc = loc("a.c":1:1)
module {
  llvm.func @g(i32)
  llvm.func @f(%arg0: !llvm.ptr {llvm.readonly}, %arg1: i32) {
    %0 = llvm.mul %arg1, %arg1 : i32 loc(#loc)
    llvm.return
  }
}

a.c:1:1: warning: something {
// -----// IR Dump After Spill (spill) //----- //
llvm.func @f(%arg0: !llvm.ptr {llvm.readonly}, %arg1: i32) {
  %0 = llvm.add %arg1, %arg1 : i32
  %1 = llvm.mul %arg1, %arg1 : i32
  llvm.store %1, %arg0 : i32, !llvm.ptr
  llvm.call @g(%0) : (i32) -> ()
  llvm.return
}

// -----// IR Dump After Tidy (tidy) //----- //
#loc = loc("a.c":2:1)
module {
  llvm.func @g(i32)
  llvm.func @f(%arg0: !llvm.ptr {llvm.readonly}, %arg1: i32) {
    %0 = llvm.mul %arg1, %arg1 : i32 loc(#loc)
    llvm.store %0, %arg0 : i32, !llvm.ptr
    llvm.return
  }
}

a.c:1:1: note: done
"""
LINES = LOG.split("\n")
STORE = LINES.index("  llvm.store %1, %arg0 : i32, !llvm.ptr")

with Client() as client:
    log = client.open(LOG)
    [store] = log.published(bool)
    assert store["range"]["start"]["line"] == STORE and store["message"].endswith("(introduced by spill)")
    outline = log.ask("textDocument/documentSymbol")
    assert [each["name"] for each in outline] == ["After parse", "After spill", "After tidy"]
    assert [each["name"] for each in outline[1]["children"]] == ["f"]

    last_use = {"line": 25, "character": LINES[25].index("#loc")}
    assert [each["range"]["start"]["line"] for each in log.ask("textDocument/definition", position=last_use)] == [21]
    assert "call void @g" in log.ask("textDocument/hover", position=log.at("llvm.call"))["contents"]["value"]
    for place in log.at("llvm.call"), last_use:
        assert "store i32" in log.ask("mlirLlvm/translate", position=place)["text"]

    path = Path(sys.argv[1])
    path.write_text(LOG)
    for uri in log.uri, path.as_uri():
        def ask(what, **params):
            return client.request(f"mlirLlvm/{what}", {"textDocument": {"uri": uri}, **params})

        assert [d["changedBy"] for d in ask("passes")["dumps"]] == [None, "spill", "tidy"]
        assert [(f["dump"], f["line"]) for f in ask("passFindings")["findings"]] == [(2, STORE)]
        change = ask("passChange", dump=2)
        before, after = change["before"].split("\n"), change["after"].split("\n")
        assert set(before) < set(after) and len(after) == len(before) + 3
        assert client.open(change["after"], "untitled:after").codes() == ["readonly-written"]

        assert ask("passOrigin", line=25)["dump"] == 1
        origin = ask("passOrigin", line=26)
        assert origin["dump"] == 2 and "llvm.store" in after[origin["line"]]
        assert ask("passOrigin", dump=2, side="after", line=origin["line"]) == origin
        try:
            ask("passOrigin", line=10)
            assert False
        except RequestError as error:
            assert "no op" in str(error)

    tree = path.with_suffix(".tree")
    (tree / "f").mkdir(parents=True, exist_ok=True)
    for name, dump in zip(["0_parse", "f/0_0_spill", "1_tidy"], LOG.split("// -----// ")[1:]):
        (tree / f"{name}.mlir").write_text("// -----// " + dump)
    uri = tree.as_uri()
    assert [d["changedBy"] for d in ask("passes")["dumps"]] == [None, "spill", "tidy"]
    assert [f["dump"] for f in ask("passFindings")["findings"]] == [2]
    assert ask("passChange", dump=2) == change

    log.replace("  llvm.store %1, %arg0 : i32, !llvm.ptr\n", "")
    assert log.diagnostics()[0]["message"].endswith("(introduced by tidy)")
    log.edit(0, len(log.text), "llvm.func internal @f()\n")
    assert log.codes() == ["verifier"]
