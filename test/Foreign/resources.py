# RUN: rm -rf %t && mkdir -p %t && %python %s %t
"""Whatever its resources are called, a file that mlir-opt takes gets no error beside an unknown dialect."""

import itertools
import json
import subprocess
import sys
from pathlib import Path

folder = Path(sys.argv[1])
NAMES = ["w", "w.float32", "llvm.func", "shop.sell", "module", "return", "a.b.c$1", '"a.b"', '"two words"']
LAYOUTS = ["{{-#\n  dialect_resources: {{\n    builtin: {{\n      {0}: {1},\n      x.y: {1}\n    }}\n  }}\n#-}}\n",
           "{{-#\ndialect_resources: {{\nbuiltin: {{\n{0}:\n{1}\n}}\n}}\n#-}}\n",
           "{{-# dialect_resources: {{ builtin: {{ {0}: {1} }} }} #-}}\n"]
FUNCTION = """func.func @f() {{
  %c = arith.constant dense_resource<{0}> : tensor<1xf32>
  {1}
  return
}}
"""
GENERIC, CUSTOM = '"shop.sell"(%c) : (tensor<1xf32>) -> ()', "shop.sell %c : tensor<1xf32>"
SHAPES = ["module {{\n{0}}}\n{1}", "{0}{1}", "{1}{0}"]

twins = []
for number, (name, layout, shape) in enumerate(itertools.product(NAMES, LAYOUTS, SHAPES)):
    resources = layout.format(name, '"0x0400000008B030BE"')
    twins.append(shape.format(FUNCTION.format(name, GENERIC), resources))
    (folder / f"{number}.mlir").write_text(shape.format(FUNCTION.format(name, CUSTOM), resources))
subprocess.run(["mlir-opt", "--allow-unregistered-dialect", "--split-input-file", "-o", folder / "out"],
               input="// -----\n".join(twins), text=True, check=True)

report = json.loads(subprocess.run(["mlir-llvm-lsp", "check", "--format=json", folder], capture_output=True).stdout)
found = [(d["code"], d["message"].split()[1]) for d in report["diagnostics"]]
assert found == [("unknown-dialect", "'shop'")] * len(twins), report
