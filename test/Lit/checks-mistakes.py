# RUN: rm -rf %t && mkdir %t && cd %t && %python %s
# END.
"""The three check-* codes: what is marked and offered, and what must stay silent."""

import json
import subprocess
from pathlib import Path

from lsp import Client, apply_edits, text_of

RUN = "// RUN: mlir-opt %s | FileCheck %s"


def marks(text):
    """Returns the code, the marked text, and the line after each fix."""
    document = client.open(text)
    found = []
    for each in document.diagnostics():
        context = {"diagnostics": [], "only": ["quickfix"]}
        actions = document.ask("textDocument/codeAction", range=each["range"], context=context)
        assert not any(action.get("isPreferred") for action in actions)
        fixed = [apply_edits(text, action["edit"]["changes"][document.uri]) for action in actions]
        found.append((each["code"].removeprefix("check-"), text_of(text, each["range"]),
                      *(one.splitlines()[each["range"]["start"]["line"]][3:] for one in fixed)))
    document.close()
    return found


def expect(lines, *wanted, run=RUN):
    text = run + "\n" + "".join(f"// {line}\n" for line in lines.split("\n"))
    for saved in text, "\ufeff" + text.replace("\n", "\r\n").rstrip():
        assert marks(saved) == list(wanted), (saved, marks(saved))
    return text


def filecheck(text):
    Path("checks").write_text(text)
    return subprocess.run(["FileCheck", "checks"], input="first\n", capture_output=True, text=True).returncode


with Client() as client:
    # FileCheck passes over these, although the input lacks their pattern.
    for line, word, *fixes in [
        ("CHEKC: x", "CHEKC", "CHECK: x"),
        ("CHCK-SAME: x", "CHCK-SAME", "CHECK-SAME: x"),
        ("Check-NEXT: x", "Check-NEXT", "CHECK-NEXT: x"),
        ("CHECK-NXT: x", "CHECK-NXT", "CHECK-NEXT: x"),
        ("CHECK-LABLE: x", "CHECK-LABLE", "CHECK-LABEL: x"),
        ("CHECK-label: x", "CHECK-label", "CHECK-LABEL: x"),
        ("CHECKNEXT: x", "CHECKNEXT", "CHECK-NEXT: x"),
        ("CHECK-COUNT2: x", "CHECK-COUNT2", "CHECK-COUNT-2: x"),
        ("CHECK-LITERAL: x", "CHECK-LITERAL", "CHECK{LITERAL}: x"),
        ("CHECK-SAME{literal}: x", "CHECK-SAME{literal}", "CHECK-SAME{LITERAL}: x"),
        ("CHECK{LITERAL} x", "CHECK{LITERAL}", "CHECK{LITERAL}: x"),
        ("CHECK{LITERAL}-NEXT: x", "CHECK{LITERAL}-NEXT", "CHECK-NEXT{LITERAL}: x"),
        ("CHECK-COUNT: x", "CHECK-COUNT"),
        ("CHECK-SAME-DAG: x", "CHECK-SAME-DAG"),
        ("CHECK-NEXT-COUNT-4: x", "CHECK-NEXT-COUNT-4"),
        ("CHECK-LABEL @f", "CHECK-LABEL", "CHECK-LABEL: @f"),
        ("CHECK llvm.return", "CHECK", "CHECK: llvm.return"),
        ("CHECK  : x", "CHECK", "CHECK:   x"),
        ("CHECK-NEXT return", "CHECK-NEXT", "CHECK-NEXT: return"),
        ("CHECK-NOT memref", "CHECK-NOT", "CHECK-NOT: memref"),
        ("CHECK-LABEL func @f", "CHECK-LABEL", "CHECK-LABEL: func @f"),
        ("CHECK; llvm.return", "CHECK", "CHECK: llvm.return"),
        ("CHECK-NEXT; return", "CHECK-NEXT", "CHECK-NEXT: return"),
        ("CHECK NEXT: x", "CHECK NEXT", "CHECK-NEXT: x"),
        ("CHECK- SAME: x", "CHECK- SAME", "CHECK-SAME: x"),
        ("CHECK -COUNT-2: x", "CHECK -COUNT-2", "CHECK-COUNT-2: x"),
        ("check-next: x", "check-next", "CHECK-NEXT: x"),
        ("Check-Label: x", "Check-Label", "CHECK-LABEL: x"),
    ]:
        assert filecheck(expect("CHECK: first\n" + line, ("misspelt", word, *fixes))) == 0, line
    for line, word, *fixes in [("CHECK_NEXT: x", "CHECK_NEXT", "CHECK-NEXT: x"), ("CHECK-DAG-NOT: x", "CHECK-DAG-NOT"),
                               ("CHECK-COUNT-0: x", "CHECK-COUNT-0"), ("CHECK-COUNT-2 : x", "CHECK-COUNT-2"),
                               ("CHECK: dense<[[1, 2]]>", "[[1, 2]]"), ("CHECK: %[[W.*]] = x", "[[W.*]]"),
                               ("CHECK: [[[A:a]] [[[1]]]", "[[1]]"), ("CHECK: a {{.*} b", "{{.*} b"),
                               ("CHECK: {{(}}", "{{(}}"), ("CHECK: [[X:*]]", "[[X:*]]"), ("CHECK-SAME:", "CHECK-SAME"),
                               ("CHECK: [[#map, #map1]]", "[[#map, #map1]]"), ("CHECK: [[@LINE + 1]]", "[[@LINE + 1]]"),
                               ("CHECK-LABEL: f [[X:.*]]", "[[X:.*]]"), ("CHECK-LABEL: [[X]]", "[[X]]"),
                               ("CHECK-EMPTY: x", "x")]:
        assert filecheck(expect("CHECK: first\n" + line, ("misspelt", word, *fixes))) == 2, line
    assert filecheck(expect("CHECK-DAG: a\nCHECK-NEXT: b\nCHECK-NEXT: c", ("misspelt", "CHECK-NEXT"))) == 2
    expect("CHEKC: a\nCHECK-NEXT: b", ("misspelt", "CHEKC", "CHECK: a"))
    expect("CHECK: [[1, 2]]\nCHECK:", run="// RUN: mlir-opt %s | not FileCheck %s")
    # Compiling this regex would take gigabytes.
    expect("CHECK: {{((((a{255}){255}){255}){255}){255} }}")

    # Prose may have a suffix, or start with the name of a directive.
    for line in ["MUST-NOT: fold", "MUST: stay\nMUST-NOT: llvm.add here", "NON-EMPTY: %x has one", "UP-NEXT: loops",
                 "THE-SAME: as above", "CHECK-NOT lines", "CHECK-DAG everywhere.", "CHECK this", "CHECK; then fold it",
                 "Here we use\nCHECK-DAG throughout\nCHECK: b", "CHECK-DAG allows\nany order", "\nCHECK-NOT variants",
                 "check: that it folds", "CHECK NOT folded: x"]:
        expect("CHECK: first\n" + line)
    for line in ["NOTE: [[X:.*]] is x", "TODO: CHECK this", "FIXME-NEXT: x", "COM: CHEKC: [[X]]", "C-HECK: x",
                 "C_HECK-NEXT: x", "xCHECK: x", "HECK-NEXT: x", "CHECKX: x", "DISABLED-CHECK: x", "NO-CHECK-NEXT: x",
                 "CHECK-DISABLED: x", "XXXXX-NEXT: x", "Check: that it folds", "CHECKS: three", "LHS: [[1, 2], [3, 4]]",
                 "CHECK lines are generated.", "CHECK-LABEL is needed here", "CHECK e.g. that %x folds",
                 "CHECK: a\nCHECK-EMPTY:", "CHECK{LITERAL}: [[X]]", "CHECK: {{[[:space:]]}} [[@LINE]] [[#@LINE+1]]",
                 "R-UN: mlir-opt %s | FileCheck %s --check-prefix=LATER\nLATER-NEXT: x",
                 "mlir-llvm-lsp: ignore check-misspelt\nCHEKC: x"]:
        expect(line)
    assert marks(RUN + '\nllvm.mlir.global @s("// CHEKC: x")') == []
    assert marks(RUN + "\nllvm.func @f() // CHEKC: f") == [("misspelt", "CHEKC", "m.func @f() // CHECK: f")]

    # A prefix is one mistake, however many lines have it.
    expect("GPU: a\nGPU-NEXT: b\nCHECK-32: c", ("prefix-unused", "GPU"), ("prefix-unused", "CHECK-32"))
    expect("CHECK: a\nCHECK-B: b\nCHECK-A: c", ("prefix-unused", "CHECK"), ("prefix-unused", "CHECK-B"),
           run=RUN + " --check-prefix=CHECK-A")
    expect("CHECK-GENERIC: a\nNO-GENERIC-NEXT: b", ("prefix-unused", "CHECK-GENERIC"),
           run=RUN + " -check-prefix=GENERIC")
    expect("CMP32-SAME: index to i32", ("prefix-unused", "CMP32"))
    expect("CHECK-TEXT: a\nCHECK-TEXT-NEXT: b", ("prefix-unused", "CHECK-TEXT"))
    expect("GPU kernels use gpu.launch\nNOTE: a\nNODE: b", run=RUN + " --check-prefixes=GPU,NODE")
    expect("GPU: a\nGPU-NEXT: b",
           run=f"// DEFINE: %{{check}} = FileCheck %s --check-prefix=GPU\n{RUN} | %{{check}}")
    expect("GPU: a\nGPU-NEXT: b", run=f"{RUN} \\\n// RUN: --check-prefixes CHECK,GPU")

    # Nothing is said where lit's configuration, or another file, may hold the answer.
    for run in ["", "// RUN: mlir-opt %s", "// RUN: mlir-opt %s | %FileCheck %s", RUN + " %{options}",
                RUN + " --check-prefix=CHECK-%target", "// RUN: %if x %{ mlir-opt %s | FileCheck %s %}",
                "// RUN: mlir-opt %s | FileCheck %S/other.mlir", RUN + " --unknown", RUN + " '",
                "// RUN: mlir-opt %s | env FILECHECK_OPTS=-DX=1 FileCheck %s"]:
        expect("CHEKC: a\nGPU-NEXT: %b\nCHECK: [[X]]", run=run)
    for other in ["%lower-and-check", "mlir-opt %s | FileCheck %t.checks", "sh -c 'FileCheck $0'"]:
        expect("GPU-NEXT: %b\nCHECK: [[X]]", ("variable-undefined", "X"), run=f"{RUN}\n// RUN: {other}")
    expect("GPU-NEXT: %b", ("prefix-unused", "GPU"), run=RUN + "\n// RUN: %shop_opt %s -verify-diagnostics")

    expect("CHECK: %[[SUM:.*]] =\nCHECK: %[[SMU]]", ("variable-undefined", "SMU", "CHECK: %[[SUM]]"))
    expect("CHECK: [[N:.*]]\nCHECK: [[#N]]", ("variable-undefined", "N"))
    expect("CHECK: [[X]]", run=RUN + " -DX=1")
    expect("CHECK: [[X]]", run="// RUN: mlir-opt %s | not FileCheck %s")
    expect("CHECK: [[X:.*\nCHECK: [[X]]", ("misspelt", "[[X:.*"))
    expect("CHECK: %[[W.*]] =\nCHECK: %[[W]]", ("misspelt", "[[W.*]]"))
    expect("CHECK: [[Q]]\nCHECK: dense<[[1, 2]]>", ("variable-undefined", "Q"), ("misspelt", "[[1, 2]]"))
    expect("CHEKC: [[X:.*]]\nCHECK: [[X]]", ("misspelt", "CHEKC", "CHECK: [[X:.*]]"))
    across_label = "CHECK: [[X:.*]] [[$Y:.*]]\nCHECK-LABEL: f\nCHECK: [[X]] [[$Y]]"
    expect(across_label)
    expect(across_label, ("variable-undefined", "X"), run=RUN + " --enable-var-scope")
    two_runs = f"{RUN} --check-prefixes=CHECK,A\n{RUN} --check-prefixes=CHECK,B"
    expect("A: [[X:a]]\nB: [[X:b]]\nCHECK: [[X]]", run=two_runs)
    expect("A: [[X:a]]\nB: b\nCHECK: [[X]]", ("variable-undefined", "X"), run=two_runs)
    parts = ("// RUN: split-file %s %t\n// RUN: FileCheck %t/a.mlir\n// RUN: FileCheck %t/b.mlir\n"
             "//--- a.mlir\n// CHECK: [[X:a]] [[X]]\n//--- b.mlir\n// CHECK: [[Y:b]] [[X]]\n")
    assert marks(parts) == [("variable-undefined", "X")]
    assert marks(parts.replace("%t/b.mlir", "%s")) == []

    # A mark follows an edit of a RUN line, which is far from it.
    document = client.open(RUN + "\nllvm.func @f()\n// GPU-LABEL: @f\nllvm.func @g()\n")
    assert document.codes() == ["check-prefix-unused"]
    document.replace("FileCheck %s", "FileCheck %s --check-prefix=GPU")
    document.published(lambda found: not found)

Path("a.mlir").write_text(text := RUN + "\n// CHEKC: @f\nllvm.func @f()\n")
done = subprocess.run(["mlir-llvm-lsp", "check", "--fix", "--format=json", "a.mlir"], capture_output=True, text=True)
assert "check-misspelt" in json.dumps(json.loads(done.stdout)) and Path("a.mlir").read_text() == text, done
