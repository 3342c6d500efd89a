# RUN: %python %s %root/test/Inputs
"""What an editor writes or shows is what `translate` prints."""
import subprocess
import sys
from pathlib import Path

from lsp import Client, read, text_of

inputs = Path(sys.argv[1])


def translated(name, *options):
    return subprocess.run(["mlir-llvm-lsp", "translate", inputs / name, *options], capture_output=True, text=True)


with Client() as client:
    def opened(name):
        return client.open(read(inputs / name), (inputs / name).as_uri())

    for name in "huge-constant.mlir", "split.mlir", "gpu.mlir", "nested-module.mlir":
        exported, printed = opened(name).ask("mlirLlvm/export"), translated(name)
        assert exported["text"] == printed.stdout and "poison" not in exported["text"], name
        if name != "huge-constant.mlir":
            assert "left out" in exported["notes"][0] and "[not-translated]" in printed.stderr, name
    assert "'tensor.bitcast'" in opened("partly-lowerable.mlir").ask("mlirLlvm/export")["error"]["message"]

    document = opened("gpu.mlir")
    host, device = document.ask("mlirLlvm/parts")
    assert device["module"] == "gpu.module @kernels"
    assert "@kern" in document.ask("mlirLlvm/export", position=device["position"])["text"]
    assert document.ask("mlirLlvm/translate", position=host["position"])["nested"] == [device["range"]]

    for name in "dwarf5-flag.mlir", "loop-and-helper.mlir", "debug-info.mlir":
        document = opened(name)
        pane = document.ask("mlirLlvm/translate", emit="asm", optLevel=2)
        assert pane["text"] == translated(name, "--emit=asm", "-O2").stdout != "", name
        assert not document.ask("mlirLlvm/translate", emit="asm", hideDebugInfo=True)["stale"], name

    # These three ops share one debug location.
    for emit, words in ("llvm", ["mul", "sdiv", "xor"]), ("asm", ["imull", "idivl", "xorl"]):
        pane = document.ask("mlirLlvm/translate", emit=emit, optLevel=2)
        for line, word in enumerate(words, document.at("%0 = llvm.mul %arg1, %arg0")["line"]):
            linked = [text_of(pane["text"], each["target"]) for each in pane["mappings"]
                      if each["source"]["start"]["line"] == line]
            assert [other for other in words if other in " ".join(linked).split()] == [word], linked

    document = opened("loop-and-helper.mlir")
    pane = document.ask("mlirLlvm/translate", scope="function", position=document.at("llvm.mul"), optLevel=2)
    assert "define internal" in pane["text"] and "mul i32" in pane["text"]

    text = read(inputs / "clang-output.ll")
    lines = {"start": {"line": 8, "character": 0}, "end": {"line": 20, "character": 0}}
    imported = client.request("mlirLlvm/import", {"text": text, "range": lines})["text"]
    assert "@dot" in imported and "tbaa" in imported and "@mix" not in imported
    assert client.request("mlirLlvm/checkTriple", {"triple": "aarch64-linux-gnu"}) == {}
    assert "aarch64" in client.request("mlirLlvm/checkTriple", {"triple": "aarch46-linux-gnu"})["fault"]
