# RUN: %python %s %t %lit
# END.
"""On generated tests, half of which have a fault, our verdict is lit's, and a failing check is FileCheck's."""

import json
import random
import re
import subprocess
import sys

from lit_tests import fresh_folder, run_tests

folder = fresh_folder(sys.argv[1])
draw = random.Random(27)
OPS = {"addi": "add", "subi": "sub", "muli": "mul", "andi": "and", "xori": "xor", "shli": "shl"}
LOWER = ["--convert-to-llvm", "-convert-arith-to-llvm -convert-func-to-llvm",
         "--pass-pipeline='builtin.module(func.func(convert-arith-to-llvm),convert-func-to-llvm)'",
         '-p "builtin.module(convert-to-llvm)"']
SCRIPTS = [
    "mlir-opt %s {lower} | {check}",
    "mlir-opt {lower} < %s | mlir-opt | {check}",
    "mlir-opt %s \\\n// RUN:   {lower} \\\n// RUN: | {check}",
    "mlir-opt %s {lower} -o %t.out\n// RUN: {check} --input-file=%t.out",
    "mlir-opt %s {lower} > %t && {check} < %t",
    "cat %s | mlir-opt - {lower} --emit-bytecode | mlir-opt 2>&1 | {check}",
    "mlir-opt %s --split-input-file --verify-diagnostics {lower} | {check} --implicit-check-not=arith.",
    "mlir-opt %s {lower} | mlir-translate --mlir-to-llvmir | FileCheck %s --check-prefix=IR\n"
    "// RUN: mlir-opt %s {lower} | {check}",
    "mlir-opt %s | not {check}\n// RUN: mlir-opt %s {lower} | {check} --strict-whitespace",
    "true\n// DEFINE: %{{lower}} = {lower}\n// RUN: mlir-opt %s %{{lower}} | {check}",
    "rm -rf %t; split-file %s %t\n// RUN: mlir-opt %t/in.mlir {lower} | {check}",
    "mlir-opt %s {lower} > %t.a\n// RUN: mlir-opt %t.a > %t.b\n// RUN: diff %t.a %t.b\n// RUN: cat %t.b | {check}",
    "not mlir-opt %s {lower} -o /dev/null 2>&1 | FileCheck %s --check-prefix=IR --allow-empty || "
    "mlir-opt %s {lower} | {check}",
]
FAULTS = [(r"= llvm\.\w+ ", "= llvm.udiv "), (r"arith\.\w+", "arith.ori"), (r"arith\.\w+", "arith.nothing"),
          (r"\[\[V\d\]\]", "[[UNSET]]"), (r"-NEXT", "-SAME"), (r"-NEXT: +%\[\[V\d:\.\*\]\]", "-NOT:"),
          (r".*-NEXT: +%.*\n", ""), (r"-NEXT", "-COUNT-2"), (r"-NEXT", "-DAG"), (r"\.\*\]\]", "(]]"),
          (r"\[\[V\d\]\]", "[[#1 +]]"), (r"  return", "  // expected-error @+1 {{no}}\n  return"),
          (r"\Z", "// XFAIL: *\n"), (r"\.\*\]\]", "] ]]"), (r"@f\d\(\n", "@g(\n")]


def function(number, prefix):
    checks = [f"// IR: define i32 @f{number}", f"// {prefix}-LABEL: llvm.func @f{number}(",
              f"// {prefix}-SAME: %[[V0:.*]]: i32)"]
    code = [f"func.func @f{number}(%v0: i32) -> i32 {{"]
    count = draw.randint(1, 4)
    for value in range(1, count + 1):
        op, other = draw.choice(sorted(OPS)), draw.randrange(value)
        if value == 1 and op in ("subi", "xori", "andi"):
            op = "muli"
        other = 0 if other == value - 1 else other
        code.append(f"  %v{value} = arith.{op} %v{value - 1}, %v{other} : i32")
        checks.append(f"//\t{prefix}-NEXT:   %[[V{value}:.*]] = llvm.{OPS[op]} %[[V{value - 1}]], %[[V{other}]]")
    return "\n".join([*checks, *code, f"  return %v{count} : i32", "}", ""])


def generate(number):
    prefix = draw.choice(["CHECK", "LOW"])
    check = "FileCheck %s" + ("" if prefix == "CHECK" else draw.choice([" --check-prefix=LOW", " -check-prefixes LOW"]))
    script = SCRIPTS[number % len(SCRIPTS)].format(lower=draw.choice(LOWER), check=check)
    body = "// -----\n".join(function(each, prefix) for each in range(draw.randint(1, 3)))
    if number % 2:
        pattern, replacement = FAULTS[number // 2 % len(FAULTS)]
        place = draw.choice(list(re.finditer(pattern, body)))
        body = body[:place.start()] + replacement + body[place.end():]
    text = f"// RUN: {script}\n" + "//--- in.mlir\n" * ("split-file" in script) + body
    return text.replace("\n", "\r\n") if number % 5 == 0 and "strict" not in script else text


for number in range(84):
    (folder / f"{number}.mlir").write_bytes(generate(number).encode())
(folder / "lit.cfg.py").write_text("import lit.formats\nconfig.name = 't'\nconfig.suffixes = ['.mlir']\n"
                                   "config.test_format = lit.formats.ShTest()\n")
report = run_tests(folder)
subprocess.run([sys.argv[2], "-q", "-o", folder / "lit.json", folder], capture_output=True)
truths = {test["name"].split(" :: ")[1]: test for test in json.loads((folder / "lit.json").read_text())["tests"]}

placed = 0
for test in report["tests"]:
    name = test["file"].rpartition("/")[2]
    truth = truths[name]
    assert test["verdict"] == ("passed" if truth["code"] in ("PASS", "XFAIL") else "failed"), (test, truth)
    ours = {d["range"]["start"]["line"] for d in report["diagnostics"] if d["file"] == test["file"]}
    failing = next((each for each in truth["output"].split("# executed") if "command failed" in each), "")
    first = re.search(rf"(?:/{name}|<stdin>):(\d+):\d+: error", failing)
    if truth["code"] == "FAIL" and first and not re.search(r"\bnot |\|\|", (folder / name).read_text()):
        assert int(first[1]) in ours, (test, ours, truth["output"])
        placed += 1
verdicts = [test["verdict"] for test in report["tests"]]
assert verdicts.count("passed") >= 30 and verdicts.count("failed") >= 25 and placed >= 15, (verdicts, placed)
