# RUN: rm -rf %t && mkdir %t && %python %s %S/Inputs/scale.mlir %t
"""A log on disk that grows or is written again: the answers are those for a fresh copy, or for the log as listed."""

import random
import subprocess
import sys
from pathlib import Path

from lsp import Client, RequestError

source, folder = sys.argv[1], Path(sys.argv[2])
rng = random.Random(23)
path = folder / "followed.log"
PIPELINE = "builtin.module(func.func(cse,cse),inline,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)"


def printed(*options):
    command = ["mlir-opt", source, f"--pass-pipeline={PIPELINE}", "--mlir-disable-threading", *options]
    return subprocess.run(command, capture_output=True, text=True, check=True).stderr


def small_log(name, value):
    return "".join(f"// -----// IR Dump After X ({name}) //----- //\nmodule {{\n"
                   f"  llvm.mlir.global @g({each} : i32) : i32\n}}\n\n" for each in (0, value))


with Client() as client:
    def ask(what, file=path, **params):
        return client.request(f"mlirLlvm/{what}", {"textDocument": {"uri": file.as_uri()}, **params})

    def refusal(what, **params):
        try:
            return ask(what, **params)
        except RequestError as error:
            return str(error)

    def wait_for_change():
        client.wait(lambda m: m.get("method") == "mlirLlvm/logChanged" and m["params"] == {"uri": path.as_uri()})

    def listing(file):
        dumps = [{**each, "file": None} for each in ask("passes", file)["dumps"]]
        return dumps, ask("passChange", file, dump=len(dumps))

    # The same size and offsets, and another log in between.
    other = folder / "other.log"
    other.write_text(small_log("other", 5))
    path.write_text(small_log("old", 1))
    ask("passes")
    ask("passes", other)
    path.write_text(small_log("new", 2))
    assert "has changed since it was read" in refusal("passChange", dump=2)
    assert "has changed since it was read" in refusal("passFindings")
    wait_for_change()
    assert ask("passes")["dumps"][1]["changedBy"] == "new" and "@g(2" in ask("passChange", dump=2)["after"]

    # It is followed while it is gone, and what is appended does not disturb the list.
    path.unlink()
    wait_for_change()
    assert "cannot read" in refusal("passes")
    path.write_text(small_log("old", 1))
    wait_for_change()
    ask("passes")
    change = ask("passChange", dump=2)
    path.write_text(small_log("old", 1) + small_log("more", 3))
    assert ask("passChange", dump=2) == change
    wait_for_change()

    # Longer, but not by growing.
    path.write_text(small_log("new", 1) + small_log("more", 3))
    assert [each["pass"] for each in ask("passes")["dumps"]] == ["new", "new", "more", "more"]

    copies = 0
    for options in (["--mlir-print-ir-after-all"], ["--mlir-print-ir-before-all"],
                    ["--mlir-print-ir-before-all", "--mlir-print-ir-after-all", "--mlir-print-ir-module-scope"]):
        log = printed(*options) * 2
        for size in sorted(rng.sample(range(200, len(log)), 25)) + [len(log)]:
            copies += 1
            copy = folder / f"{copies}.log"
            for each in path, copy:
                each.write_text(log[:size])
            assert listing(path) == listing(copy), (options, size)
