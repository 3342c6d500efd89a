# RUN: rm -rf %t && mkdir %t && %python %s %root %t
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

from lsp import Client, read

root, scratch = map(Path, sys.argv[1:])
PADDING = read(root / "test/Inputs/debug-info.mlir") + "\n// -----\n"


def code_of(test):
    """Runs it as lit would, and gives its lines without the comments."""
    path = scratch / "test.mlir"
    path.write_text(test)
    command = re.search("RUN" ": (.*)", test)[1].replace("%s", str(path))
    subprocess.run(["bash", "-o", "pipefail", "-c", command], check=True)
    return [line.strip() for line in test.splitlines() if line and not line.startswith("//")]


def reduce(text, *options):
    return subprocess.run(["mlir-llvm-lsp", "reduce", *options, "-"], input=text.encode(), capture_output=True)


def reduced(text, *options):
    result = reduce(text, *options)
    assert result.returncode == 0, result.stderr
    return result.stdout.decode()


def script(name, body):
    path = scratch / name
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return f"--test={path}"


FOREIGN = """#here = loc("a.py":1:2)
module attributes {shop.version = 3} {
  llvm.func @unused(%x: i32) -> i32 {
    llvm.return %x : i32
  }
  llvm.func internal @put(%extra: i64, %to: !llvm.ptr {llvm.noundef}, %size: i32) {
    llvm.store %size, %to {alignment = 4 : i64} : i32, !llvm.ptr loc(#here)
    llvm.return
  }
  llvm.func @top(%p: !llvm.ptr {llvm.readonly, llvm.nonnull}, %c: i1, %n: i64) {
    %v = shop.make 7 : i32 loc(#here)
    llvm.cond_br %c, ^a(%v : i32), ^b
  ^a(%w: i32):
    shop.region {
      llvm.call @put(%n, %p, %w) : (i64, !llvm.ptr, i32) -> ()
    }
    llvm.br ^b
  ^b:
    llvm.return
  }
}
"""

for text in PADDING + FOREIGN, "\ufeff" + (PADDING + FOREIGN).replace("\n", "\r\n"):
    lines = code_of(reduced(text, "--code=readonly-written"))
    assert len(lines) == 8 and "llvm.store %size, %to : i32, !llvm.ptr" in lines, lines
    assert not any(word in line for line in lines for word in ("shop", "loc", "nonnull", "extra", "^")), lines

lines = code_of(reduced(PADDING + FOREIGN.replace("%v = shop.make 7", "%v = llvm.addd %n")))
assert len(lines) <= 4 and any("llvm.addd" in line for line in lines), lines

asm = 'llvm.func @f(%x: i32) {\nllvm.inline_asm has_side_effects "mvol $0, $0", "r" %x : (i32) -> ()\nllvm.return\n}'
assert "--triple=x86_64" in (test := reduced(asm, "--triple=x86_64")) and len(code_of(test)) <= 4

test = reduced(PADDING + read(root / "test/Reduce/Inputs/crash.mlir"))
assert "crashes on this too" in test and len(code_of(test)) <= 4, test

assert code_of(reduced(FOREIGN, script("has make", 'grep -q shop.make "$1"')))[1] == "%v = shop.make 7 : i32"
for options, words in ([script("never", "false")], b"must give status 0"), (["--code=asm-dead"], b"no finding"):
    result = reduce(FOREIGN, *options)
    assert result.returncode == 2 and words in result.stderr, result

for body, words in ("true\n", b"lacks a first line such as '#!/bin/sh'"), ("#!/bin/sh\r\n", b"check its '#!' line"):
    option = script("broken", "")
    (scratch / "broken").write_bytes(body.encode())
    result = reduce(FOREIGN, option)
    assert result.returncode == 2 and words in result.stderr, result

# A test names the project's tool if its fault needs that, and only then.
project = scratch / "project"
project.mkdir()
script("project/shop-opt", 'exec mlir-opt "$@"')
(project / ".mlir-llvm-lsp.yaml").write_text("tool: ./shop-opt\npassPipeline: convert-func-to-llvm\n")
(project / "plain.mlir").write_text(asm.replace("llvm.return", "llvm.addd"))
(project / "tool.mlir").write_text("func.func @f() {\n  shop.make\n  return\n}\n")
for name, needs_tool in ("plain.mlir", False), ("tool.mlir", True):
    test = subprocess.run(["mlir-llvm-lsp", "reduce", "--allow-tools", project / name], capture_output=True, text=True,
                          check=True).stdout
    assert ("shop-opt'" in test) == ("--allow-tools" in test) == needs_tool, test

# The test lets one cut pass, and then waits to be interrupted.
(scratch / "in.mlir").write_text(PADDING + FOREIGN)
waits = script("waits", f'grep -q shop "$1" || exit 1\ngrep -q di_file "$1" && exit\ncd "{scratch}"\n'
               '[ -e cut ] && touch waiting && exec sleep 100\ntouch cut')
process = subprocess.Popen(["mlir-llvm-lsp", "reduce", waits, scratch / "in.mlir"], stdout=subprocess.PIPE, text=True)
while not (scratch / "waiting").exists() and process.poll() is None:
    time.sleep(0.01)
process.send_signal(signal.SIGINT)
best = process.communicate()[0]
assert process.returncode == 0 and "@unused" in best and "di_file" not in best, best

with Client() as client:
    document = client.open(FOREIGN)
    here = {"start": document.at("llvm.call"), "end": document.at("llvm.call")}
    [action] = document.ask("textDocument/codeAction", range=here, context={"only": ["refactor.extract"]})
    assert len(code_of(client.request("workspace/executeCommand", action["command"])["text"])) == 8
