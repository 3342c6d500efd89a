# RUN: rm -rf %t && mkdir %t && %python %s %S/Inputs/scale.mlir %t
"""A log gives the same results in whatever way it is saved: random disguises against the clean log."""

import gzip
import json
import random
import re
import subprocess
import sys
from pathlib import Path

from lsp import Client, text_of

source, folder = sys.argv[1], Path(sys.argv[2])
rng = random.Random(23)
PIPELINE = "builtin.module(func.func(cse),convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)"
REAL = subprocess.run(["mlir-opt", source, f"--pass-pipeline={PIPELINE}", "--mlir-disable-threading",
                       "--mlir-print-ir-after-all", "--mlir-print-debuginfo"],
                      capture_output=True, text=True, check=True).stderr
FAULTY = """// -----// IR Dump After Parse (parse) //----- //
module {
  llvm.func @g(i32)
  llvm.func @f(%arg0: !llvm.ptr {llvm.readonly}, %arg1: i32) {
    llvm.return
  }
}

// -----// SoftwarePipeliner internal IR Dump After: LowerLoops
llvm.func @g(i32)

a.c:1:1: warning: something
// -----// IR Dump After Spill (spill) //----- //
#loc = loc("a.c":2:1)
module {
  llvm.func @g(i32)
  llvm.func @f(%arg0: !llvm.ptr {llvm.readonly}, %arg1: i32) {
    llvm.store %arg1, %arg0 : i32, !llvm.ptr loc(#loc)
    llvm.return
  }
}

"""
PREFIXES = [
    lambda n: f"2027-01-03T04:{n // 60 % 60:02}:{n % 60:02}.{rng.randrange(10 ** 7):07}Z ",
    lambda n: f"[{n * 0.7:8.3f}] ",
    lambda n: f"#8 {n * 1.3:.1f} ",
    lambda n: f"{'Sat Jan 31 11:59:59 PM' if n < 5 else 'Sun Feb  1 12:00:00 AM'} host: ",
    lambda n: f"[04:00:{n % 60:02}{'.25' * (n % 3 > 0)}] ",
    lambda n: "E       ",
    lambda n: "# | ",
    lambda n: "[rank0]:",
    lambda n: "[rank0]: ",
    lambda n: "    ",
    lambda n: "\t",
    lambda n: "job │ ",
]
GLUE = ["test_k.py .", "module loaded", "loading", "###", " 50%|##  | 1/2 ", "RuntimeError: ", "llvm.func "]
COLOUR = re.compile("\x1b(\\[[0-9;]*[mK]|\\(B)")


def disguise(log):
    """Returns the text, with the same lines."""
    prefixes = rng.sample(PREFIXES, rng.choice([0, 1, 1, 2]))
    glues, colours, strips = (rng.random() < 0.5 for _ in range(3))
    lines = []
    for number, line in enumerate(log.split("\n")[:-1]):
        if glues and "IR Dump" in line and rng.random() < 0.7:
            line = rng.choice(GLUE) + line
        if colours and rng.random() < 0.5:
            line = re.sub(r"IR Dump|%\w+|llvm\.\w+", lambda word: f"\x1b[01;31m\x1b[K{word[0]}\x1b(B\x1b[m", line)
        line = "".join(prefix(number) for prefix in prefixes) + line
        line = line.rstrip() if strips else line
        lines.append(f"\x1b[1m{line}\x1b[0m" if colours and rng.random() < 0.5 else line)
    return "".join(line + "\n" for line in lines).replace("\n", rng.choice(["\n", "\n", "\r\n"]))


def encode(text):
    encoding = rng.choice(["utf-8", "utf-8", "utf-16-le", "utf-16-be"])
    data = (text if encoding == "utf-8" and rng.random() < 0.7 else "\ufeff" + text).encode(encoding)
    return gzip.compress(data) if rng.random() < 0.4 else data


def run(*arguments, stdin=None):
    done = subprocess.run(["mlir-llvm-lsp", *map(str, arguments)], input=stdin, capture_output=True)
    return done.returncode, (done.stderr if done.returncode == 2 else done.stdout).decode()


def results(text, data, is_piped):
    path = folder / "log.txt"
    path.write_bytes(data)

    def output(*arguments):
        status, printed = run(*arguments, "-" if is_piped else path, stdin=data if is_piped else None)
        assert status != 2, (arguments, printed, text)
        return printed

    def marked(span):
        line = text.split("\n")[span["start"]["line"] - 1].encode()
        return span["start"]["line"], COLOUR.sub("", line[span["start"]["column"] - 1:].decode()).strip()

    found = json.loads(output("check", "--format=json"))["diagnostics"]
    return (output("passes"), output("passes", "--diff=last"), output("translate"),
            [(each["message"], each["source"], marked(each["range"])) for each in found])


def in_editor(client, text):
    log = client.open(text)
    found = [(each["message"], each["range"]["start"]["line"], COLOUR.sub("", text_of(text, each["range"])))
             for each in log.diagnostics()]
    dumps = log.ask("mlirLlvm/passes")
    log.close()
    return found, dumps


with Client() as client:
    for log, rounds in (FAULTY, 30), (REAL, 10):
        clean, shown = results(log, log.encode(), False), in_editor(client, log)
        assert "define" in clean[2] and (log is REAL or len(clean[3]) == len(shown[0]) == 1), clean
        for _ in range(rounds):
            text = disguise(log)
            assert results(text, encode(text), rng.random() < 0.4) == clean, text
            assert client.request("mlirLlvm/isLog", {"uri": (folder / "log.txt").as_uri()}) is True, text
            assert in_editor(client, text) == shown, text

    # Headers and lines that straddle the blocks in which a file is read, after much other output.
    path = folder / "long.txt"
    for padding in range(2 ** 17 - 60, 2 ** 17 + 10, 7):
        path.write_text("=" * padding + "\n" + "".join(f"E  {line}\n" for line in FAULTY.split("\n")))
        assert client.request("mlirLlvm/isLog", {"uri": path.as_uri()}) is True
        dumps = client.request("mlirLlvm/passes", {"textDocument": {"uri": path.as_uri()}})["dumps"]
        assert [each["line"] for each in dumps] == [2, 10, 14]

    # What only quotes a header is no log, until an edit makes it one.
    HEADER = "// -----// IR Dump After A (a) //----- //\n"
    for text in f"// CHECK: {HEADER}llvm.func @f()\n", f"module {{\n  {HEADER}}}\n", f'print("{HEADER[:-1]}")\n', "":
        path.write_text(text)
        assert client.request("mlirLlvm/isLog", {"uri": path.as_uri()}) is False, text
    assert client.request("mlirLlvm/isLog", {"uri": (folder / "missing").as_uri()}) is False
    log = client.open("E  " + HEADER.replace("Dump", "Dum") + "E  llvm.func @f()\n")
    assert "syntax" in log.codes()
    log.replace("Dum", "Dump")
    assert log.codes() == []

packed = folder / "log.gz"
packed.write_bytes(gzip.compress(REAL.encode())[:-40])
for command in "check", "passes", "translate":
    status, message = run(command, packed)
    assert status == 2 and "unexpected end of file" in message, message
packed.write_bytes(gzip.compress(FAULTY.encode()))
assert "cannot fix" in run("check", "--fix", packed)[1]

tree = folder / "tree"
tree.mkdir()
assert "is not a pass log" in run("check", "--log", tree)[1]
for number, dump in enumerate(FAULTY.split("// -----// ")[1:]):
    (tree / f"{number}_pass.mlir").write_text("// -----// " + dump)
[found] = json.loads(run("check", "--log", "--format=json", tree)[1])["diagnostics"]
assert (found["file"], found["range"]["start"]["line"], found["introducedBy"]) == (f"{tree}/2_pass.mlir", 6, "spill")
