# RUN: rm -rf %t && mkdir -p %t/gpu %t/build && %python %s %t %root
"""What a project file sets, on the command line and in the editor."""

import json
import subprocess
import sys
from pathlib import Path

from lsp import Client, read

folder, root = map(Path, sys.argv[1:])
project = folder / ".mlir-llvm-lsp.yaml"
PDEP = """llvm.func @f(%a: i32) -> i32 {
  %v = llvm.call_intrinsic "llvm.x86.bmi.pdep.32"(%a, %a) : (i32, i32) -> i32
  llvm.return %v : i32
}
"""
# The first format. It must open in every later release.
VERSION_1 = """version: 1
target: {triple: x86_64-linux-gnu, cpu: haswell}
rules: {disabled: [asm-dead]}
exclude: [build/**]
overrides:
  - files: ["**/old.mlir"]
    target: {cpu: k8, features: [+sse3, -avx]}
  - files: gpu
    target: {triple: nvptx64-nvidia-cuda, cpu: sm_90a}
"""
for name, text in {"new": PDEP, "old": PDEP, "build/bad": "(", "gpu/k": "llvm.func @k() { llvm.return }"}.items():
    (folder / f"{name}.mlir").write_text(text)


def run(*arguments):
    return subprocess.run(["mlir-llvm-lsp", *arguments], cwd=folder, capture_output=True, text=True)


def findings(*arguments):
    done = run("check", "--format=json", *arguments)
    assert done.stderr == "", done.stderr
    return [(Path(d["file"]).name, d["code"]) for d in json.loads(done.stdout)["diagnostics"]]


for text in VERSION_1, "\ufeff" + VERSION_1.replace("\n", "\r\n"):
    project.write_bytes(text.encode())
    assert findings(".") == [("old.mlir", "feature-missing")]
assert findings("--cpu=k8", "new.mlir") == [("new.mlir", "feature-missing")]
assert findings("build/bad.mlir") != []
assert ".target sm_90a" in run("translate", "--emit=asm", "gpu/k.mlir").stdout

for text, place, message in [
    ("target:\n  tripel: x86_64\n", "2:3", "did you mean 'triple'"),
    ("target: {triple: x86_64, cpu: znvr4}", "1:31", "did you mean 'znver4'"),
    ("rules:\n  disabled: [asm-ded]", "2:14", "did you mean 'asm-dead'"),
    ("target: [x86_64]", "1:10", "expected keys"),
    ("overrides:\n  - tool: a", "2:5", "needs 'files'"),
    ("tool: a\ntool: b", "2:1", "given twice"),
    ("version: 2", "1:10", "reads version 1"),
    ("target: {triple: [", "1:", "not YAML"),
]:
    project.write_text(text)
    done = run("check", "new.mlir", "old.mlir")
    assert done.returncode == 2 and done.stderr.count(message) == 1, (text, done)
    assert f"{project}:{place}" in done.stderr, (text, done)

project.unlink()
with Client(options={"target": {"triple": "x86_64", "cpu": "k8"}}) as client:
    document = client.open(PDEP, (folder / "new.mlir").as_uri())
    assert document.codes() == ["feature-missing"]
    project.write_text(VERSION_1 + "exclud: []\n")
    [fault] = client.wait(lambda m: m.get("params", {}).get("uri") == project.as_uri()
                          and m["params"]["diagnostics"])["params"]["diagnostics"]
    assert fault["range"]["start"]["line"] == 9
    assert document.codes() == []
    assert document.ask("mlirLlvm/target")["projectFile"] == str(project)

schema = json.loads(read(root / "vscode-extension/schemas/project.json"))
project.write_text("".join(f"{key}:\n" for key in schema["properties"]))
assert findings("new.mlir") == []
