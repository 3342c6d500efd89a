# RUN: rm -rf %t && mkdir %t && cd %t && %python %s
import json
import os
import pty
import subprocess
from pathlib import Path

Path("a b.mlir").write_text('llvm.func @"é"(wrong)\nllvm.func @g()\nllvm.func @g()\n')
Path("clean.mlir").write_text("llvm.func @f()\n")


def check(*arguments):
    done = subprocess.run(["mlir-llvm-lsp", "check", *arguments], capture_output=True, text=True)
    return done.returncode, json.loads(done.stdout)


status, report = check("--format=json", ".", "missing.mlir")
assert status == 2
assert (report["version"], report["checkedFiles"]) == (1, 2)
assert [failure["file"] for failure in report["failures"]] == ["missing.mlir"]
syntax, twice = report["diagnostics"]
assert (syntax["file"], syntax["code"], syntax["severity"]) == ("./a b.mlir", "syntax", "error")
assert syntax["range"]["start"] == {"line": 1, "column": 17, "offset": 16}, syntax
assert twice["notes"][0]["range"]["start"]["line"] == 2

status, log = check("--format=sarif", ".")
assert (status, log["version"]) == (1, "2.1.0")
(run,) = log["runs"]
assert run["invocations"][0]["executionSuccessful"]
syntax, twice = run["results"]
assert run["tool"]["driver"]["rules"][syntax["ruleIndex"]]["id"] == syntax["ruleId"] == "syntax"
assert syntax["locations"][0]["physicalLocation"] == {
    "artifactLocation": {"uri": "a%20b.mlir"},
    "region": {"startLine": 1, "startColumn": 16, "endLine": 1, "endColumn": 21},
}
assert twice["relatedLocations"][0]["physicalLocation"]["region"]["startLine"] == 2

status, log = check("--format=sarif", "clean.mlir")
assert (status, log["runs"][0]["results"]) == (0, [])
status, log = check("--format=sarif", "missing.mlir")
assert not log["runs"][0]["invocations"][0]["executionSuccessful"]

# Colour and progress are for a terminal only.
ours, theirs = pty.openpty()
environment = {**os.environ, "TERM": "xterm"}
subprocess.run(["mlir-llvm-lsp", "check", "."], stdout=theirs, stderr=theirs, env=environment)
shown = b""
while b"checked 1 of 2 files" not in shown:
    os.write(theirs, b"\n")
    shown += os.read(ours, 1 << 16)
    assert len(shown) < 4096, shown
assert b"\x1b[" in shown
piped = subprocess.run(["mlir-llvm-lsp", "check", "."], capture_output=True, env=environment)
assert b"\x1b" not in piped.stdout and piped.stderr.startswith(b"Checked ") and piped.stderr.count(b"\n") == 1
