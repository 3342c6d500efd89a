# With the project's tool, failing checks are marked with no pane, stay while the tool runs, and follow its builds.
# RUN: rm -rf %t && mkdir %t && %python %s %t
import sys
import time
from pathlib import Path

from littest import RUN, TEST, marked
from lsp import Client, text_of

folder = Path(sys.argv[1])
gate, started = folder / "gate", folder / "started"
(folder / ".mlir-llvm-lsp.yaml").write_text("tool: ./shop-opt\n")
URI = (folder / "test.mlir").as_uri()
BROKEN = TEST.replace("llvm.add", "llvm.shl")
FAILURE = [("filecheck", "// CHECK: llvm.shl")]


def build_tool(rewrite=""):
    """While the gate exists, the tool notes its process and waits before it lowers."""
    draft = folder / "draft"
    draft.write_text(f"""#!/bin/sh
case "$*" in *convert-to-llvm*)
  [ -e {gate} ] && echo $$ >> {started}
  while [ -e {gate} ]; do sleep 0.02; done
esac
mlir-opt "$@" | sed '{rewrite}'
""")
    draft.chmod(0o755)
    draft.rename(folder / "shop-opt")


def wait_until(holds):
    for _ in range(6000):
        if holds():
            return
        time.sleep(0.01)
    raise AssertionError("it never held")


build_tool()
with Client(root=folder) as client:
    assert client.open(BROKEN, URI).diagnostics() == [], "the tool is not trusted"

with Client("--allow-tools", root=folder) as client:
    document = client.open(BROKEN, URI)
    assert marked(document, document.published(bool)) == marked(document, document.diagnostics()) == FAILURE

    # While the tool is at work, the mark moves with the text. Each key ends the run before it.
    gate.touch()
    started.write_text("")
    for count, (old, new) in enumerate([("\n\n", "\n\n\n"), ("llvm.shl", "llvm.ashl"), ("ashl", "add")], 1):
        document.replace(old, new)
        (mark,) = document.published()
        assert text_of(document.text, mark["range"]) == ["llvm.shl", "llvm.ashl", "llvm.add"][count - 1], mark
        wait_until(lambda: len(started.read_text().split()) >= count)
    wait_until(lambda: not any(Path("/proc", pid).exists() for pid in started.read_text().split()[:2]))
    gate.unlink()
    assert document.published(lambda marks: not marks) == document.diagnostics() == []

    build_tool("s/llvm.add/llvm.sub/")
    assert len(document.published(lambda marks: len(marks) == 2)) == 2

    # A line that only a built-in tool has run is marked only while the output is open.
    document = client.open(f"{RUN} mlir-translate %s --mlir-to-llvmir | FileCheck %s\n// CHECK: define\n", URI)
    assert document.diagnostics() == []
    document.ask("mlirLlvm/testOutput")
    assert document.codes() == ["filecheck"]
    client.notify("mlirLlvm/testOutputClosed", {"textDocument": {"uri": URI}})
    assert document.diagnostics() == []

# A client that pulls is asked to pull again when a run has ended.
PULLS = {"textDocument": {"diagnostic": {}}, "workspace": {"diagnostics": {"refreshSupport": True}}}
build_tool()
with Client("--allow-tools", root=folder, capabilities=PULLS) as client:
    document = client.open(BROKEN, URI)
    client.wait(lambda message: message.get("method") == "workspace/diagnostic/refresh")
    assert marked(document, document.diagnostics()) == FAILURE
