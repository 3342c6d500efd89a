# RUN: rm -rf %t && mkdir %t && cd %t && %python %s
"""What goes wrong around the input ends in a plain message and status 2."""
import json
import os
import resource
import subprocess
from pathlib import Path

Path("good.mlir").write_text("llvm.func @f()\n")
Path("bad.mlir").write_text("llvm.func @f() { llvm.retrun }\n")


def run(*arguments, limits={}, close=None, **streams):
    def prepare():
        for limit, value in limits.items():
            resource.setrlimit(limit, (value, value))
        if close is not None:
            os.close(close)
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **streams}
    return subprocess.run(["mlir-llvm-lsp", *arguments], preexec_fn=prepare, text=True, **streams)


def expect_refusal(result, reason):
    assert result.returncode == 2 and reason in result.stderr and result.stderr.count("\n") == 1, result


for command in map(str.split, ["translate good.mlir", "check bad.mlir", "check --format=json good.mlir", "--help"]):
    with open("full", "w") as full:
        expect_refusal(run(*command, stdout=full, limits={resource.RLIMIT_FSIZE: 0}), "cannot write to stdout")
    reader, writer = os.pipe()
    os.close(reader)
    expect_refusal(run(*command, stdout=writer), "cannot write to stdout")
    expect_refusal(run(*command, close=1), "cannot write to stdout")
assert run("translate", "good.mlir", "-o", "out.ll", close=1).returncode == 0

if "MLIR_LLVM_LSP_SANITIZED" not in os.environ:
    # A thread's stack is as large as this limit, and counts as data.
    expect_refusal(run("check", "good.mlir", limits={resource.RLIMIT_STACK: 1 << 30, resource.RLIMIT_DATA: 1 << 29}),
                   "cannot start a thread")
    # The three streams and the file leave no room for a worker's two sockets.
    expect_refusal(run("check", "good.mlir", limits={resource.RLIMIT_NOFILE: 4}), "cannot start a worker process")

endless = subprocess.Popen(["yes"], stdout=subprocess.PIPE)
result = run("check", "-", stdin=endless.stdout)
endless.kill()
assert result.returncode == 1 and "256 MiB" in result.stdout and "[limit]" in result.stdout, result

for option in ("--force-vector-width=8", "--x86-asm-syntax=intel"):
    refused = run("translate", "-O2", option, "good.mlir")
    assert refused.returncode == 2 and option in refused.stderr and not refused.stdout, refused
expect_refusal(run("translate", "-O4", "good.mlir"), "from 0 to 3")
assert run("translate", "--O2", "good.mlir").returncode == 0
assert "-O" not in run("--help").stdout and "-O" in run("translate", "--help").stdout

# A file's name cannot steer the terminal.
name = "a\x1b[2J\x07\u009bb.mlir"
Path(name).write_text("llvm.func @f(!llvm.ptr<i8>)\n")
for command in (["check", name], ["translate", name], ["import", name], ["check", name + "x"],
                ["check", "--fix", name]):
    result = run(*command)
    output = result.stdout + result.stderr
    assert "a [2J  b.mlir" in output and not set(output) & set("\x1b\x07\u009b"), result

Path("braces.mlir").write_text("""llvm.func @f() attributes {target_features = "+a"} {
  llvm.inline_asm has_side_effects "nop", "memory" : () -> ()
  llvm.return
}""")
ignored, clobber = json.loads(run("check", "--format=sarif", "braces.mlir").stdout)["runs"][0]["results"]
assert r"'#llvm.target_features<\[...\]>'" in ignored["message"]["text"], ignored
assert "'~{{memory}}'" in clobber["message"]["text"], clobber
[fix] = clobber["fixes"]
assert fix["description"]["text"] == "Change to '~{{memory}}'"
assert fix["artifactChanges"][0]["replacements"][0]["insertedContent"]["text"] == "~{memory}"
