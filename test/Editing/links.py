# RUN: rm -rf %t && %python %s %t

import sys
from pathlib import Path

from lsp import Client, text_of

root = Path(sys.argv[1])
beside, in_workspace = root / "build" / "größe.c", root / "src" / "main.c"
for path in beside, in_workspace:
    path.parent.mkdir(parents=True)
    path.touch()

TEXT = f"""\
#file = loc("src/main.c":7:3)
llvm.func @f() {{
  llvm.fence acquire loc("größe.c":1:2)
  llvm.fence release loc(#site)
  llvm.fence seq_cst loc("missing.c":1:1)
  llvm.fence acq_rel loc(fused<"größe.c">["name"("{beside}":5:0)])
  llvm.return loc(#circle)
}}
#site = loc(callsite(#file at #circle))
#circle = loc(#circle)
// -----
llvm.func @broken() {{
  %0 = llvm.add loc(#file)
  %1 = llvm.sub loc("../src/main.c":9:9)
"""

with Client(initialize=False) as client:
    client.request("initialize", {"capabilities": {}, "workspaceFolders": [{"uri": root.as_uri(), "name": "root"}]})
    document = client.open(TEXT, (root / "build" / "test.mlir").as_uri())
    links = [(text_of(TEXT, link["range"]), link["target"]) for link in document.ask("textDocument/documentLink")]
    assert links == [
        ('"src/main.c":7:3', f"{in_workspace.as_uri()}#L7,3"),
        ('"größe.c":1:2', f"{beside.as_uri()}#L1,2"),
        ("#site", f"{in_workspace.as_uri()}#L7,3"),
        (f'"{beside}":5:0', f"{beside.as_uri()}#L5,1"),
        ("#file", f"{in_workspace.as_uri()}#L7,3"),
        ('"../src/main.c":9:9', f"{in_workspace.as_uri()}#L9,9"),
    ], links

    # The definition of an op is its source.
    [source] = document.ask("textDocument/definition", position=document.at("llvm.fence release"))
    assert source["uri"] == in_workspace.as_uri() and source["range"]["start"] == {"line": 6, "character": 2}
    assert document.ask("textDocument/definition", position=document.at("llvm.fence seq_cst")) == []
