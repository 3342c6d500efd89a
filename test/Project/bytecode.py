# RUN: rm -rf %t && mkdir -p %t && %python %s %t %root/test/Inputs/mlir23.mlirbc
"""Bytecode that MLIR 22 cannot read names its writer, and is printed by a tool that the user trusts."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from lsp import Client, RequestError

folder = Path(sys.argv[1])
# MLIR 23 wrote it from the function below.
bytecode = Path(shutil.copy(sys.argv[2], folder))
PRINTED = """\
llvm.func @twice(%x: i32) -> i32 {
  %0 = llvm.add %x, %x : i32 loc("twice.c":2:3)
  llvm.return %0 : i32 loc("twice.c":3:3)
} loc("twice.c":1:1)
"""
WRITER = "it is bytecode written by MLIR23.0.0git, which MLIR 22 cannot read"


def run(*arguments):
    return subprocess.run(["mlir-llvm-lsp", *arguments, bytecode], capture_output=True, text=True)


def open_in_editor(*arguments, root=folder):
    with Client(*arguments, root=root) as client:
        try:
            return client.request("mlir/convertFromBytecode", {"uri": bytecode.as_uri()})["output"]
        except RequestError as error:
            return str(error)


def set_tool(on_bytecode):
    """The tool accepts any text, and does `on_bytecode` if it is given our file and asked for locations."""
    tool = folder / "newer-opt"
    tool.write_text(f"""#!/bin/sh
touch '{folder}/ran'
cmp -s - '{bytecode}' || exit 0
case "$*" in *--mlir-print-debuginfo*) {on_bytecode};; esac
""")
    tool.chmod(0o755)
    (folder / ".mlir-llvm-lsp.yaml").write_text("tool: ./newer-opt\n")


def prints(text):
    (folder / "printed").write_text(text)
    return f"cat '{folder}/printed'"


done = run("check")
assert done.returncode == 2 and WRITER in done.stderr and "'tool'" in done.stderr, done
assert WRITER in open_in_editor()

set_tool(prints(PRINTED))
done = run("check")
assert done.returncode == 2 and WRITER in done.stderr and "--allow-tools" in done.stderr, done
assert WRITER in open_in_editor() and WRITER in open_in_editor("--allow-tools", root=folder / "elsewhere")
assert not (folder / "ran").exists()

assert "add i32 %0, %0" in run("translate", "--allow-tools").stdout
assert open_in_editor("--allow-tools") == PRINTED

FAULTY = PRINTED.replace("%0 = llvm.add %x, %x", "%c = llvm.mlir.constant(0 : i32) : i32\n  %0 = llvm.udiv %x, %c")
set_tool(prints(FAULTY))
[found] = json.loads(run("check", "--allow-tools", "--format=json").stdout)["diagnostics"]
assert (found["code"], found["source"]) == ("division-by-zero", [{"file": "twice.c", "line": 2, "column": 3}])

# VS Code's view of the text belongs to the file's project.
(folder / ".mlir-llvm-lsp.yaml").write_text("rules: {disabled: [division-by-zero]}\n")
with Client() as client:
    view = bytecode.as_uri().replace("file://", "mlir-llvm-bytecode:") + ".mlir?file%3A%2F%2F%2F..%2F..%2Fx.mlirbc"
    assert client.open(FAULTY).codes() == ["division-by-zero"] and client.open(FAULTY, view).codes() == []

for failure, message in ("echo too new >&2; exit 1", "too new"), ("kill -SEGV $$", "crashe"), (":", "printed nothing"):
    set_tool(failure)
    done = run("check", "--allow-tools")
    for text in done.stderr, open_in_editor("--allow-tools"):
        assert done.returncode == 2 and WRITER in text and message in text, text

# The tool is not asked for what we can read.
set_tool("exit 1")
subprocess.run(["mlir-opt", "--emit-bytecode", "-o", bytecode], input=PRINTED, text=True, check=True)
assert "add i32 %0, %0" in run("translate", "--allow-tools").stdout
