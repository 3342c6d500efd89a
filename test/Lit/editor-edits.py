# After bursts of random edits, the marks that were pushed are those of a fresh open, and FileCheck agrees with them.
# RUN: rm -rf %t && mkdir %t && %python %s %t
import random
import subprocess
import sys
import time
from pathlib import Path

from littest import TEST
from lsp import Client

path = Path(sys.argv[1], "test.mlir")
SWAPS = [("addi", "muli"), ("llvm.add", "llvm.mul"), ("%x, %x", "%x %x"), ("add i32", "mul i32"), ("é", "èè"),
         ("{\n  // CHECK", "{\n\n\n  // CHECK"), ("func @twice\n", "func @once\n")]


def filecheck_passes():
    lowered = subprocess.run(["mlir-opt", path, "-convert-to-llvm"], capture_output=True).stdout
    return subprocess.run(["FileCheck", path], input=lowered, capture_output=True).returncode == 0


rng = random.Random(1)
with Client() as client:
    document = client.open(TEST)
    document.ask("mlirLlvm/testOutput")
    for _ in range(25):
        for _ in range(rng.randint(1, 4)):
            pair = rng.choice(SWAPS)
            document.replace(*(pair if pair[0] in document.text else pair[::-1]))
            time.sleep(rng.choice([0, 0, 0.005, 0.03]))
        fresh = client.open(document.text, "file:///fresh.mlir")
        verdict = fresh.ask("mlirLlvm/testOutput")["test"]["verdict"]
        expected = repr(fresh.diagnostics()).replace(fresh.uri, document.uri)
        fresh.close()
        document.published(lambda marks: repr(marks) == expected)
        assert repr(document.diagnostics()) == expected
        path.write_text(document.text)
        assert (verdict == "passed") == filecheck_passes(), document.text
