# RUN: %python %s %t
# END.
"""An edit of a check is judged by the tool's last output at once, and by a new run when typing has paused."""

import shutil
import sys

from lit_tests import fresh_folder
from lsp import Client

folder = fresh_folder(sys.argv[1])
tool, passes = folder / "shop-opt", folder / "passes"
tool.write_text(f"""#!/bin/sh
exec {shutil.which("mlir-opt")} "$@" $(cat '{passes}')
""")
tool.chmod(0o755)
passes.write_text("")
(folder / ".mlir-llvm-lsp.yaml").write_text("tool: ./shop-opt\n")
TEST = """// RUN: shop-opt %s | FileCheck %s
// CHECK: arith.muli
func.func @sum(%a: i32) -> i32 {
  %sum = arith.addi %a, %a : i32
  return %sum : i32
}
"""


def wait_for_marks(count):
    document.published(lambda marks: [mark["code"] for mark in marks] == ["filecheck"] * count)


with Client("--allow-tools", root=folder) as client:
    document = client.open(TEST, (folder / "test.mlir").as_uri())
    wait_for_marks(1)
    # The tool changes, though its file does not. Only its last output still has this op.
    passes.write_text("--convert-to-llvm")
    document.replace("CHECK: arith.muli", "CHECK: arith.addi")
    wait_for_marks(0)
    wait_for_marks(1)
