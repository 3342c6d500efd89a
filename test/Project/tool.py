# REQUIRES: fir-opt
# RUN: rm -rf %t && mkdir -p %t && %python %s %t
"""A project's own mlir-opt, here flang's, checks and lowers what we cannot."""

import json
import subprocess
import sys
from pathlib import Path

from lsp import Client, text_of

folder = Path(sys.argv[1])
project, source = folder / ".mlir-llvm-lsp.yaml", folder / "twice.fir"
LOWER = "--cg-rewrite --fir-to-llvm-ir"
SOURCE = "// RUN" + f""": fir-opt %s -o {folder}/written --load-pass-plugin=evil.so \\
// RUN""" + f""":   --snapshot-op-locations=filename=snapshot {LOWER} | FileCheck %s
func.func @g(%x: i32) {{
  return
}}
func.func @twice(%p: !fir.ref<i32>) -> i64 {{
  %x = fir.load %p : !fir.ref<i32> loc("twice.f90":3:1)
  %sum = arith.addi %x, %x : i32
  fir.call @g(%sum) : (i32) -> ()
  %wide = fir.convert %sum : (i32) -> i64
  return %wide : i64
}}
"""


def run(*arguments):
    return subprocess.run(["mlir-llvm-lsp", *arguments, source], cwd=folder, capture_output=True, text=True)


def findings(*arguments):
    report = json.loads(run("check", "--format=json", *arguments).stdout)
    return [(d["code"], d["message"]) for d in report["diagnostics"]]


def script(body):
    tool = folder / "mock tool"
    tool.write_text(f"#!/bin/sh\n{body}\n")
    tool.chmod(0o755)
    project.write_text("tool: ./mock tool\n")


source.write_text(SOURCE)
script(f"touch '{folder}/ran'")
done = run("check")
assert done.stderr.count("--allow-tools") == 1 and "unknown-dialect" in done.stdout
with Client("--allow-tools", root=folder / "elsewhere") as client:
    assert client.open(SOURCE, source.as_uri()).codes() == ["unknown-dialect"]
assert not (folder / "ran").exists()

for body, reason in [("kill -SEGV $$", "crashed"), ("sleep 600", "not finish"), ("echo no >&2; exit 3", "failed: no"),
                     ("exit 3", "failed with status 3, and gave no reason")]:
    script(body)
    assert [reason in message for code, message in findings("--allow-tools") if code == "tool-failed"] == [True]
project.write_text("tool: ./mock tool\npassPipeline: cse\n")
assert "failed with status 3" in run("translate", "--allow-tools").stderr
project.write_text("tool: ./gone\n")
assert "was not found" in dict(findings("--allow-tools"))["tool-failed"]

# On another version of MLIR, its word counts.
script("true")
source.write_text("llvm.func @f() {\n  llvm.from_the_future\n  llvm.return\n}\n")
assert [code for code, _ in findings()] == ["syntax"] and findings("--allow-tools") == []

source.write_text(SOURCE)
project.write_text("tool: fir-opt\n")
assert findings("--allow-tools") == []
assert "sext i32" in run("translate", "--allow-tools").stdout
TWICE = "--allow-tools", "--function=twice", "--format=json"
assert json.loads(run("run", *TWICE, "--arg=i32[1]=21").stdout)["results"] == ["42"]
[fault] = json.loads(run("run", *TWICE, "--arg=null").stdout)["diagnostics"]
assert fault["code"] == "null-access" and "fir.load" in SOURCE.splitlines()[fault["range"]["start"]["line"] - 1], fault
assert not (folder / "written").exists() and not (folder / "snapshot").exists()

with Client("--allow-tools", root=folder) as client:
    document = client.open(SOURCE, source.as_uri())
    assert "load i32" in document.ask("textDocument/hover", position=document.at("fir.load"))["contents"]["value"]
    for scope in "module", "function":
        preview = document.ask("mlirLlvm/translate", scope=scope, position=document.at("fir.load"))
        links = {text_of(SOURCE, m["source"]): text_of(preview["text"], m["target"]) for m in preview["mappings"]}
        assert "sext" in links["%wide = fir.convert %sum : (i32) -> i64"], preview

    document.replace("  return %wide", "  %bad = fir.convert %sum : (i32) -> !fir.array<2xi32>\n  return %wide")
    [error] = document.diagnostics()
    assert text_of(document.text, error["range"]) == "fir.convert" and "invalid type conversion" in error["message"]

project.write_text("tool: fir-opt\npassPipeline: cg-rewrite,fir-to-llvm-ir\n")
source.write_text(SOURCE.split("\n", 2)[2])
assert "sext i32" in run("translate", "--allow-tools").stdout
