# RUN: rm -rf %t && mkdir %t && %python %s %t 8
# The real mlir-opt makes reproducers of random modules and pipelines, and judges what `test` and `reduce` make of them.
import json
import random
import re
import subprocess
import sys
from pathlib import Path

from lsp import Client, text_of
from reproducers import as_saved, console, made_by

scratch, seeds = Path(sys.argv[1]), int(sys.argv[2])
HARMLESS = ["cse", "sccp", "func.func(cse, control-flow-sink)", "func.func(mem2reg)", "strip-debuginfo",
            "func.func(arith-expand{include-bf16=true})", "any(cse)"]
# The ops that the last of some passes fails on.
FAULTS = [
    ("%m = memref.alloc() : memref<4xi32>\ncall @use(%m) : (memref<4xi32>) -> ()\nmemref.dealloc %m : memref<4xi32>",
     ["ownership-based-buffer-deallocation"]),
    ("%u = arith.addf %t, %t : tensor<4xf32>\ncall @keep(%u) : (tensor<4xf32>) -> ()",
     ["one-shot-bufferize{allow-unknown-ops=false}"]),
    ("scf.for %i = %n to %k step %n {\n%m = memref.alloc() : memref<4xi32>\n"
     "func.call @use(%m) : (memref<4xi32>) -> ()\n}",
     ["func.func(convert-scf-to-cf)", "func.func(cse, ownership-based-buffer-deallocation)"]),
    ("", ["func.func(affine-loop-unroll{unroll-factor=0})"]),
]


def module(chance, fault):
    text = "func.func private @use(memref<4xi32>)\n"
    text += "func.func private @keep(tensor<4xf32>)\n" if "tensor" in fault else ""
    faulty = chance.randrange(3)
    for number in range(3):
        text += f"func.func @f{number}(%v0: i32, %n: index, %k: index, %t: tensor<4xf32>) -> i32 {{\n"
        for value in range(1, 4):
            text += f"%v{value} = arith.{chance.choice(['addi', 'muli'])} %v{chance.randrange(value)}, %v0 : i32\n"
        text += (fault if number == faulty else "") + "\nreturn %v3 : i32\n}\n"
    return text


def real(text, *options):
    """Returns how mlir-opt ends on a reproducer, and its first error."""
    result = subprocess.run(["mlir-opt", "--run-reproducer", "--disable-symbolication", *options], input=text,
                            capture_output=True, text=True)
    error = re.search(": error: (.*)", result.stderr)
    return result.returncode, error and error[1]


def pipeline_of(text):
    return re.search('pipeline: "(.*)"', text)[1]


def passes_of(text):
    return re.findall(r"([\w-]+)(?:\{[^}]*\})?[,)]", pipeline_of(text))


def ours(command, text, tool=None, *options):
    project = scratch / (tool or "plain")
    project.mkdir(exist_ok=True)
    (project / "in.mlir").write_bytes(text.encode())
    return subprocess.run(["mlir-llvm-lsp", command, "--allow-tools", *options, project / "in.mlir"],
                          capture_output=True, text=True)


def tested(text, tool=None, *options):
    """Returns the implied line, and the messages of its failures."""
    report = json.loads(ours("test", text, tool, "--format=json", *options).stdout)
    [line] = report["tests"][0]["runLines"]
    return line, [each["message"] for each in report["diagnostics"] if each["code"] == "filecheck"]


def add_tool(name, script):
    (scratch / name).mkdir()
    (scratch / name / ".mlir-llvm-lsp.yaml").write_text(f"tool: ./{name}\n")
    (scratch / name / name).write_text(f"#!/bin/sh\n{script}\n")
    (scratch / name / name).chmod(0o755)


add_tool("shop-opt", 'exec mlir-opt "$@"')
for seed in range(seeds):
    chance = random.Random(seed)
    fault, needed = FAULTS[seed % len(FAULTS)]
    passes = [each for one in needed for each in [*chance.sample(HARMLESS, chance.randrange(3)), one]]
    passes = ", ".join(passes + chance.sample(HARMLESS, chance.randrange(3)))
    source = module(chance, fault)
    tool = "shop-opt" if seed % 8 == 6 else None
    printer = ["mlir-opt", *chance.choice([[], ["--mlir-print-debuginfo"], ["--mlir-print-op-generic"]])]
    printed = made_by(printer, source, passes, local=chance.random() < 0.3)
    alone = "".join(printed.partition("#-}\n")[:2])
    [guilty] = passes_of(made_by(["mlir-opt"], source, passes, local=True))
    pasted = as_saved(chance, console(chance) + printed + console(chance))
    status, error = real(alone)

    line, messages = tested(pasted, tool)
    assert status == 1 and line["verdict"] == "failed", (line, pasted)
    assert messages[0] == f"the pass '{guilty}' fails: {error}", (messages, pasted)

    small = ours("reduce", pasted, tool).stdout
    assert real(small) == (status, error) and passes_of(small) == [guilty], small + pasted
    assert small.count("\n") <= 22 and "arith.addi" not in small and "shop-opt" not in small, small

    mended = alone.replace(pipeline_of(alone), f"builtin.module({chance.choice(HARMLESS)})")
    assert real(mended)[0] == 0 and tested(console(chance) + mended, tool)[0]["verdict"] == "passed", mended

# Only the project's tool has this pass. It crashes, and names no pass as it does.
chance = random.Random(0)
source = module(chance, "")
crash = made_by(["mlir-opt", "--mlir-disable-threading"], source, "cse, func.func(sccp, test-pass-crash), symbol-dce")
line, _ = tested(crash)
assert line["verdict"] == "skipped" and "test-pass-crash" in line["reason"], line
assert tested(crash, "shop-opt")[1] == ["the pass 'test-pass-crash' crashes"]
small = ours("reduce", crash, "shop-opt").stdout
assert real(small)[0] < 0 and passes_of(small) == ["test-pass-crash"] and "shop-opt'" in small, small
assert "func.func" not in small, small

# What the built-in tool lacks is no failure.
for old, new, words in ("cse", "canonicalize{region-simplify=true}", "true"), ("arith.", "shop.", "shop."):
    line, _ = tested(crash.replace("test-pass-crash", "cse").replace(old, new))
    assert line["verdict"] == "skipped" and words in line["reason"], line

# No pass is blamed for IR that does not parse.
line, messages = tested(crash.replace("test-pass-crash", "cse").replace("%arg0, %arg0", "%arg0, %absent"))
assert line["verdict"] == "failed" and messages[0].startswith("mlir-opt fails"), messages

# MLIR 15 writes no op around its pipeline.
alone = made_by(["mlir-opt"], module(chance, FAULTS[0][0]), "cse, ownership-based-buffer-deallocation")
unanchored = alone.replace(pipeline_of(alone), "func.func(cse), ownership-based-buffer-deallocation")
assert tested(unanchored)[1][0] == f"the pass 'ownership-based-buffer-deallocation' fails: {real(alone)[1]}"

# The tool is given no pipeline that names a file, however that is spelt.
written = scratch / "written"
for option in f"filename={written}", f"\\66ilename={written}".replace("/", "\\2F"):
    writes = alone.replace(pipeline_of(alone), f"builtin.module(snapshot-op-locations{{{option}}})")
    for text in writes, "// RUN" ": shop-opt %s --run-reproducer\n" + alone + writes[writes.index("{-#"):]:
        line, _ = tested(text, "shop-opt")
        assert line["verdict"] == "skipped" and "may name a file" in line["reason"] and not written.exists(), line
lowers = made_by(["mlir-opt"], "", "gpu-module-to-binary, test-pass-failure")
assert "toolkit=" in lowers and tested(lowers, "shop-opt")[1] == ["the pass 'test-pass-failure' fails"], lowers

# A finding in the output stands on the op that it came from.
READONLY = """func.func @f(%p: !llvm.ptr {llvm.readonly}, %x: i32) {
  llvm.store %x, %p : i32, !llvm.ptr
  return
}"""
lowers = made_by(["mlir-opt", "--mlir-print-debuginfo"], READONLY, "convert-func-to-llvm, test-pass-failure")
pasted = console(chance) + re.sub(", test-pass-failure[^)]*", "", lowers) + console(chance)
[finding] = json.loads(ours("test", pasted, None, "--format=json").stdout)["diagnostics"]
assert finding["code"] == "readonly-written", finding
assert pasted.encode()[finding["range"]["start"]["offset"]:].startswith(b"llvm.store"), finding

with Client() as client:
    document = client.open(console(chance) + alone)
    here = {"start": document.at("pipeline: "), "end": document.at("pipeline: ")}
    [action] = document.ask("textDocument/codeAction", range=here, context={"only": ["refactor.extract"]})
    assert text_of(document.text, action["command"]["arguments"][0]["range"]) == f'"{pipeline_of(alone)}"'
    small = client.request("workspace/executeCommand", action["command"])["text"]
    assert real(small) == real(alone) and small.count("\n") <= 20, small
