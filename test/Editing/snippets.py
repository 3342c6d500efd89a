# RUN: %python %s
"""Each snippet is offered where it fits, and gives text with no findings there."""

import re

from lsp import CAPABILITIES, Client, apply_edits, cursors

PARAMETERS = "%p: !llvm.ptr, %pointers: vector<8x!llvm.ptr>, %mask: vector<8xi1>, " \
    "%value: vector<8xf32>, %passthru: vector<8xf32>"
BODY = "{\n  llvm.return\n}"
DEFINITIONS = {"func", "global", "module-target"}
WITH_RESULT = {"asm-load", "masked-load", "masked-gather"}
OPS = WITH_RESULT | {"asm-store", "masked-store", "masked-scatter"}
FEATURES = {"target-features"}

SITES = {
    "‸": DEFINITIONS,
    f"llvm.func @f() {BODY}\n‸\n": DEFINITIONS,
    "‸\nfunc.func private @f()\n": DEFINITIONS,
    f"llvm.func @f({PARAMETERS}) {{\n  ‸\n  llvm.return\n}}": OPS,
    f"llvm.func @f({PARAMETERS}) {{\n  %0 = llvm.load %p : !llvm.ptr -> i32\n  ‸\n  llvm.return\n}}": OPS,
    f"llvm.func @f({PARAMETERS}) {{\n  %v = ‸\n  llvm.return\n}}": WITH_RESULT,
    "llvm.func @f() ‸": FEATURES,
    f"llvm.func @f() ‸ {BODY}": FEATURES,
    f"llvm.func @f() attributes ‸ {BODY}": FEATURES,
    f"llvm.func @f() attributes {{‸}} {BODY}": FEATURES,
    f"llvm.func @f() attributes {{\n  no_inline,\n  ‸\n}} {BODY}": FEATURES,
    f"llvm.func @attributes() ‸ {BODY}": FEATURES,
    f"llvm.func @f() ‸ attributes {{no_inline}} {BODY}": set(),
    "llvm.func @f(i32 {‸})": set(),
    "llvm.func @f() -> ‸": set(),
    'llvm.func @f() attributes {passthrough = ["‸"]}': set(),
    "llvm.func @f(%a: i32) {\n  %0 = llvm.add %a, %a : ‸\n}": set(),
    "// ‸": set(),
}


def expanded(body):
    """The text that accepting every stop leaves."""
    count = 1
    while count:
        body, count = re.subn(r"\$\{\d+:([^{}]*)\}", r"\1", body)
    return re.sub(r"(?<!\\)\$0", "", body).replace("\\$", "$")


def offered(client, marked):
    """Each snippet's name, and the text once it is accepted."""
    text, [place] = cursors(marked)
    items = client.open(text).ask("textDocument/completion", position=place)["items"]
    assert len({item["label"] for item in items}) == len(items), marked
    edits = {item["label"]: item["textEdit"] for item in items if item.get("insertTextFormat") == 2}
    return {name: apply_edits(text, [{**edit, "newText": expanded(edit["newText"])}]) for name, edit in edits.items()}


with Client() as client:
    assert not offered(client, "fun‸"), "this client takes no snippets"

CAPABILITIES["textDocument"]["completion"]["completionItem"]["snippetSupport"] = True
for version in 22, 24:
    with Client(options={"mlirVersion": version, "target": {"triple": "x86_64-unknown-linux-gnu"}}) as client:
        for site, names in SITES.items():
            results = offered(client, site)
            assert set(results) == names, (site, set(results))
            for name, text in results.items():
                assert not client.open(text).diagnostics(), (text, client.open(text).diagnostics())
                for size in range(1, len(name) + 1):
                    marked = site.replace("‸", name[:size] + "‸")
                    assert offered(client, marked).get(name) == text, marked
                if name.startswith("masked"):
                    assert ("alignment(" in text) == (version == 24), text
