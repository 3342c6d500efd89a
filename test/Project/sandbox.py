# RUN: rm -rf %t && mkdir -p %t && %python %s %t
"""A checked-out folder can run nothing, write nothing and read nothing outside itself."""

import subprocess
import sys
from pathlib import Path

from lsp import Client

root = Path(sys.argv[1])
folder = root / "checkout"
(folder / "kit/bin").mkdir(parents=True)
project, source = folder / ".mlir-llvm-lsp.yaml", folder / "a.mlir"
ran, victim = root / "ran", root / "victim"

LIBRARY = "define i32 @secret() {\n  ret i32 424242\n}\n"
CALLER = """llvm.func @secret() -> i32
llvm.func @f(%a: i32) -> i32 {
  %0 = llvm.call @secret() : () -> i32
  %1 = arith.addi %0, %a : i32
  llvm.return %1 : i32
}
"""
KERNEL = """module attributes {gpu.container_module} {
  gpu.module @kernels [#nvvm.target] {
    llvm.func @k() attributes {nvvm.kernel} {
      llvm.return
    }
  }
""" + CALLER + "}\n"

for program in folder / "kit/bin/ptxas", folder / "tool":
    program.write_text(f"#!/bin/sh\ntouch '{ran}'\n")
    program.chmod(0o755)


def run(*arguments):
    return subprocess.run(["mlir-llvm-lsp", *arguments, source], cwd=folder, capture_output=True, text=True)


def preview(*arguments):
    with Client(*arguments, root=folder) as client:
        document = client.open(source.read_text(), source.as_uri())
        document.diagnostics()
        document.ask("textDocument/hover", position=document.at("arith.addi"))
        return document.ask("mlirLlvm/translate")


def does_harm():
    return ran.exists() or victim.read_text() != "mine"


source.write_text(KERNEL)
for pipeline in "gpu-module-to-binary{format=bin toolkit=kit}", f"snapshot-op-locations{{filename={victim}}}":
    # Upstream's tool shows that the pipeline is harmful.
    victim.write_text("mine")
    subprocess.run(["mlir-opt", f"--pass-pipeline=builtin.module({pipeline})", source], cwd=folder, capture_output=True)
    assert does_harm(), pipeline
    ran.unlink(missing_ok=True)
    victim.write_text("mine")

    project.write_text(f'passPipeline: "{pipeline},convert-to-llvm"\n')
    run("check")
    for options in [], ["--in-process"], ["--allow-tools"], ["--emit=asm", "--triple=x86_64"]:
        refused = run("translate", *options)
        assert refused.returncode == 1 and "lowering fails" in refused.stderr, refused
    assert "lowering fails" in preview()["error"]["message"]
    assert not does_harm(), pipeline

source.write_text(CALLER)
(root / "private.ll").write_text(LIBRARY)
(folder / "own.ll").write_text(LIBRARY)
(folder / "leads-out.ll").symlink_to("../private.ll")
(folder / "leads-in.ll").symlink_to("own.ll")
(folder / "up").symlink_to("..")
(root / "checkout-other").mkdir()
(root / "checkout-other/lib.ll").write_text(LIBRARY)

for inside in "own.ll", "leads-in.ll", "kit/../own.ll", folder / "own.ll":
    project.write_text(f"passPipeline: convert-arith-to-llvm\nlink: [{inside}]\n")
    assert "424242" in run("translate").stdout and "424242" in preview()["text"], inside

for outside in "../private.ll", root / "private.ll", "leads-out.ll", "up/private.ll", "../checkout-other/lib.ll":
    project.write_text(f"link: [{outside}]\n")
    refused = run("translate")
    assert refused.returncode == 1 and "--allow-tools" in refused.stderr and not refused.stdout, refused
    assert "424242" not in str(preview()), outside
    assert "424242" in run("translate", "--allow-tools").stdout and "424242" in preview("--allow-tools")["text"]
# What the user names is the user's choice.
assert "424242" in run("translate", "--link=../private.ll").stdout

# A file that becomes a link after the project was read is outside from then on.
project.write_text("link: [own.ll]\n")
with Client(root=folder) as client:
    document = client.open(CALLER, source.as_uri())
    assert "424242" in document.ask("mlirLlvm/translate")["text"]
    (folder / "own.ll").unlink()
    (folder / "own.ll").symlink_to("../private.ll")
    assert "outside the folder" in document.ask("mlirLlvm/translate")["error"]["message"]

# A tool runs only while its folder is one of the workspace's.
project.write_text("tool: ./tool\n")
with Client("--allow-tools") as client:
    document = client.open(CALLER, source.as_uri())

    def runs_tool(added=(), removed=()):
        event = {"added": [{"uri": uri} for uri in added], "removed": [{"uri": uri} for uri in removed]}
        client.notify("workspace/didChangeWorkspaceFolders", {"event": event})
        document.diagnostics()
        ran.unlink(missing_ok=True)
        document.replace("@f(", "@f( ")
        document.diagnostics()
        return ran.exists()

    assert not runs_tool()
    assert not runs_tool(added=["vscode-vfs://github/some/repository", (root / "check").as_uri()])
    assert runs_tool(added=[folder.as_uri()])
    assert not runs_tool(removed=[folder.as_uri()])
