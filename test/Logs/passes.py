# RUN: rm -rf %t && mkdir %t && %python %s %S/Inputs/scale.mlir %t
"""`passes`, `check` and `translate` on what mlir-opt prints, and on a log with a faulty pass in it."""

import json
import random
import re
import subprocess
import sys
from pathlib import Path

source, folder = sys.argv[1], Path(sys.argv[2])
PIPELINE = "func.func(cse,cse),symbol-dce,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts"


def run(*arguments, status=0, stdin=None):
    done = subprocess.run(["mlir-llvm-lsp", *map(str, arguments)], input=stdin, capture_output=True, text=True)
    assert done.returncode == status, (arguments, done)
    return done.stderr if status == 2 else done.stdout


def save(text):
    path = folder / "log.mlir"
    path.write_bytes(text.encode())
    return path


def printed(*options):
    command = ["mlir-opt", source, f"--pass-pipeline=builtin.module({PIPELINE})", "--mlir-disable-threading", *options]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    return done.stderr, done.stdout


def dumps(path, *options):
    return json.loads(run("passes", "--format=json", path, *options))["dumps"]


def findings(path, status):
    found = json.loads(run("check", "--format=json", path, status=status))["diagnostics"]
    return [(d["code"], d["range"]["start"]["line"], d.get("introducedBy")) for d in found]


def changed_lines(path, number):
    return re.findall(r"(?m)^[-+] .*", run("passes", f"--diff={number}", path))


def log_of(*states, when="After"):
    return "".join(f"// -----// IR Dump {when} P{n} (p{n}) //----- //\n{ir}\n\n" for n, ir in enumerate(states, 1))


# However the dumps are printed, the same passes get the blame.
LOWERING = ["convert-vector-to-llvm", "convert-to-llvm"]
for options, blamed in [
    (["--mlir-print-ir-before-all"], ["cse", *LOWERING]),
    (["--mlir-print-ir-before-all", "--mlir-print-ir-after-all", "--mlir-print-debuginfo"], ["cse", *LOWERING]),
    (["--mlir-print-ir-before-all", "--mlir-print-ir-module-scope", "--mlir-print-op-generic"], ["cse", *LOWERING]),
    (["--mlir-print-ir-after-all"], LOWERING),
]:
    text, final = printed(*options)
    for variant in text, "\ufeff" + text.replace("\n", "\r\n"), text.replace("\n", "\r"), text + final:
        log = save(variant)
        listed = dumps(log)
        assert [d["line"] for d in listed] == [n for n, line in enumerate(text.split("\n"), 1) if "IR Dump" in line]
        assert [d["changedBy"] for d in listed if d["changedBy"]][:len(blamed)] == blamed, (options, listed)
        assert findings(log, 0) == []

expected = subprocess.run(["mlir-translate", "--mlir-to-llvmir"], input=final, capture_output=True, text=True).stdout
assert run("translate", log) == run("translate", "-", stdin=text) == expected
assert "define i32 @scale" in run("translate", "--dump=symbol-dce", log)
assert "did you mean 'cse'" in run("translate", "--dump=cs", log, status=2)
assert "there is no dump 99" in run("passes", "--diff=99", log, status=2)
assert "not a pass log" in run("passes", source, status=2)
assert [(d["changedBy"], d["countAfter"]) for d in dumps(log, "--find=masked.store")] == [(LOWERING[0], 1)]

printed("--mlir-print-ir-after-all", f"--mlir-print-ir-tree-dir={folder}/tree")
assert [d["pass"] for d in dumps(folder / "tree")] == [d["pass"] for d in listed]

save(printed("--mlir-print-ir-before-all")[0])
assert changed_lines(log, 2) == []
assert any("masked.store" in line for line in changed_lines(log, LOWERING[0]))
assert changed_lines(log, 4) == ["-  %2 = arith.addi %0, %arg2 : i32", "-  %3 = arith.muli %1, %2 : i32",
                                 "+  %3 = arith.muli %1, %1 : i32"]

# A finding is reported where it first appears. A fragment is checked in the last whole module.
HEAD = 'module attributes {llvm.target_triple = "x86_64"} {\n  llvm.func @g(i32)\n'
FUNCTION = "llvm.func @f(%arg0: !llvm.ptr {{llvm.readonly}}, %arg1: i32) {{\n{}  llvm.return\n}}\n"
STORE = "  llvm.store %arg1, %arg0 : i32, !llvm.ptr\n"
CALL = "  llvm.call @g(%arg1) : (i32) -> ()\n"
ASM = '  llvm.inline_asm has_side_effects "nonsense", "" : () -> ()\n'
NOISE = "\n\nin.mlir:2:7: error: it went wrong\n %0 = a.b {\n      ^\nPLEASE submit a report"


def whole(body):
    return HEAD + re.sub("(?m)^(?=.)", "  ", FUNCTION.format(body)) + "}"


states = [whole(CALL), whole(CALL + STORE) + NOISE, FUNCTION.format(ASM + CALL + STORE), whole(ASM + STORE + CALL)]
for when, passes in ("After", ["p2", "p3"]), ("Before", ["p1", "p2"]):
    text = log_of(*states, when=when)
    store, asm = (text[:text.index(op)].count("\n") + 1 for op in (STORE, ASM))
    assert findings(save(text), 1) == [("readonly-written", store, passes[0]), ("asm-backend", asm, passes[1])]
assert "(introduced by p1) [readonly-written]" in run("check", "-", stdin=text, status=1)
assert findings(save(log_of(FUNCTION.format(CALL))), 0) == []
assert findings(save(log_of(whole(CALL).replace("@g(i32)", "@h(i32)"))), 1)[0][0] == "verifier"


def kernel(ops, shift):
    """`ops` are (key, name, operands); values and the alias get their names from their places."""
    names = {key: f"%{n}" for n, (key, _, _) in enumerate(ops)} | {"x": "%arg0"}
    lines = [f"  {names[key]} = llvm.{name} {names[a]}, {names[b]} {{k = #k{shift}}} : i32 loc(#loc{n + shift})\n"
             for n, (key, name, (a, b)) in enumerate(ops)]
    return f"#k{shift} = 1 : i32\nmodule {{\nllvm.func @k(%arg0: i32) {{\n{''.join(lines)}  llvm.return\n}}\n}}"


# One op more among thousands that look alike is one line.
for seed in range(8):
    draw = random.Random(seed)
    ops = []
    for key in range(4000):
        operands = [draw.choice([op[0] for op in ops[-4:]] or ["x"]) for _ in "ab"]
        ops.append((key, draw.choice(["add", "xor"]), operands))
    at = draw.randrange(1, 4000)
    more = ops[:at] + [("new", *ops[at][1:])] + ops[at:]
    log = save(log_of(kernel(ops, 0), kernel(ops, 1), kernel(more, 2)))
    assert [d["changed"] for d in dumps(log)] == [True, False, True]
    assert len(changed_lines(log, 3)) == 1, seed

swapped = [whole(f"  %0 = llvm.add %arg1, %arg1 : i32\n  %1 = llvm.sub {pair} : i32\n")
           for pair in ("%0, %arg1", "%arg1, %0")]
assert len(changed_lines(save(log_of(*swapped)), 2)) == 2

with open(save(text), "ab") as huge:
    huge.truncate((2 << 30) + 1)
assert "the limit on logs is 2,048 MiB" in run("check", huge.name, status=2)
Path(huge.name).unlink()
