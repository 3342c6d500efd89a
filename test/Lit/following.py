# RUN: %python %s %t
# END.
"""What `test` says of a line that it cannot follow, of a failing check, of an output, and of the project's tool."""

import os
import shutil
import subprocess
import sys

from lit_tests import fresh_folder, run_tests

root = fresh_folder(sys.argv[1])
folder = root / "a folder"
folder.mkdir()
path = folder / "t.mlir"
SUM = """// CHECK: llvm.add
func.func @sum(%a: i32) -> i32 {
  %sum = arith.addi %a, %a : i32
  return %sum : i32
}
"""
LOWER = "mlir-opt %s --convert-to-llvm"


def run(script, body=SUM, *options, **more):
    path.write_text("".join(f"// RUN: {line}\n" for line in script.split("\n")) + body)
    report = run_tests(path, *options, **more)
    return {**report, **report["tests"][0]}


def places(report):
    return [(d["code"], d["range"]["start"]["line"], d["range"]["start"]["column"]) for d in report["diagnostics"]]


def skips(script, reason, body=SUM, *options):
    report = run(script, body, *options)
    assert report["verdict"] == "skipped" and reason in report["runLines"][-1]["reason"], report
    assert not report["diagnostics"], report


(root / "outside.mlir").write_text(SUM)
(folder / "beside.mlir").write_text(SUM)
(folder / "link.mlir").symlink_to(root / "outside.mlir")
skips(f"{LOWER} | sed s/a/b/ | FileCheck %s", "'sed' is not built in")
skips("shop-opt %s | FileCheck %s", "name it as 'tool'")
skips("mlir-opt %s %flags | FileCheck %s", "'%flags'")
skips(f"env A=1 {LOWER}", "'A=1'")
skips("not mlir-opt %s --convert-shop-to-llvm", "--convert-shop-to-llvm")
skips("not mlir-opt %s -p 'builtin.module(shop)'", "'shop' does not refer")
skips("not mlir-translate %s --shop-to-llvmir", "--shop-to-llvmir")
skips(f"{LOWER} | FileCheck %s --frobnicate", "'--frobnicate'")
skips("mlir-opt %S/../outside.mlir", "outside the test's folder")
skips("mlir-opt %S/link.mlir", "outside the test's folder")
skips(f"{LOWER} -o %s", "not under %t")
skips(f"{LOWER} > %t\nsed -i s/add/sub/ %t\nFileCheck %s < %t", "no line that has passed has written")
skips("not mlir-opt %s --snapshot-op-locations=filename=written", "sandbox")
skips("mlir-opt %s | FileCheck %s", "'REQUIRES:'", SUM + "// REQUIRES: asserts\n")
skips("mlir-opt %s | FileCheck %s", "'test.op'", SUM + '"test.op"() : () -> ()\n')
skips("mlir-opt %s | FileCheck %s", "for MLIR 19", SUM, "--mlir-version=19")
assert run("mlir-opt %s | FileCheck %s", SUM.replace(" : i32", ' {test.a = "test.c"} : i32', 1))["verdict"] == "failed"
skips(f"{LOWER} -o %t/a.mlir", "no line has made the folder")
skips("rm %t", "no line has written")
skips("mkdir %t && rm -f %t", "no line has written")
skips("echo 100%%s | FileCheck %s", "'%%s'")
skips("mlir-opt %s | not FileCheck %s 2>&1 | count 0", "what 'FileCheck' prints")
skips(f"{LOWER} | FileCheck %s --dump-input=bogus", "bogus")
for definitions, reason in [("DEFINE: %{a} = %{b}\nDEFINE: %{b} = true", "earlier definition"),
                            ("DEFINE: %{a} = true\nDEFINE: %{a} = true", "second definition"),
                            ("REDEFINE: %{a} = true", "can have defined")]:
    skips("true", reason, "".join(f"// {line}\n" for line in [*definitions.split("\n"), "RUN: %{a}"]))
assert run(f"mkdir -p %t/a && {LOWER} -o %t/a/b && FileCheck %s < %t/a/b && rm -r %t")["verdict"] == "passed"
for script in (f"{LOWER} > %t && mlir-opt %t > %t && FileCheck %s < %t",
               f"{LOWER} | FileCheck %s -check-prefix=A,CHECK"):
    assert run(script, SUM + "// A: return\n")["verdict"] == "failed", script
assert run(f"{LOWER} | FileCheck %s", SUM + "// XFAIL: system-windows, *\n")["verdict"] == "failed"
for options, status in ([], 0), (["--werror"], 1):
    report = run(f"{LOWER} | FileCheck %s", SUM + "// CHEKC: llvm.return\n", *options)
    assert (report["verdict"], report["status"], places(report)) == ("passed", status, [("check-misspelt", 7, 4)])
skips("mlir-opt %s -verify-diagnostics", "test dialects", "// expected-error @+1 {{a}}\nmodule attributes {test.a} {}")
BAD_OP = 'func.func @f() -> i1 {\n  return loc("kernel.py":1:1)\n}\n'
assert run("mlir-opt %s", BAD_OP)["verdict"] == "failed" and run("not mlir-opt %s", BAD_OP)["verdict"] == "passed"
(folder / "test.mlirbc").write_bytes(subprocess.check_output(
    ["mlir-opt", "--emit-bytecode", "--allow-unregistered-dialect"], input=b'"test.absent"() : () -> ()'))
skips("mlir-opt %S/test.mlirbc", "test dialects")
(folder / "test.mlirbc").unlink()
assert sorted(each.name for each in folder.iterdir()) == ["beside.mlir", "link.mlir", "t.mlir"]
assert run("sed 1d %s")["status"] == 2
assert run(f"{LOWER} | FileCheck %s\nsed 1d %s")["verdict"] == "skipped"
assert run("mlir-opt %S/beside.mlir --convert-to-llvm | FileCheck %s")["verdict"] == "passed"
assert run(f"{LOWER} | FileCheck %s", SUM, "--in-process")["verdict"] == "passed"

report = run(f"{LOWER} | FileCheck %s", SUM.replace(": llvm.add", ":\t  llvm.adds %arg0"))
assert (report["status"], places(report)) == (1, [("filecheck", 2, 13)]), report
assert report["diagnostics"][0]["notes"][0]["message"].endswith("3 of the output: %0 = llvm.add %arg0, %arg0 : i32")
assert report["runLines"][0]["tools"][0].startswith("built-in mlir-opt 22")
report = run(f"{LOWER} | FileCheck %s --check-prefixes=CHECK,OTHER")
assert places(report) == [("filecheck", 1, 4)] and "'OTHER:'" in report["diagnostics"][0]["message"], report
SCOPED = "// CHECK: [[MODULE:module]]\n// CHECK-LABEL: @sum\n// CHECK-NOT: [[MODULE]]\n" + SUM
assert run(f"{LOWER} | FileCheck %s", SCOPED)["verdict"] == "passed"
report = run(f"{LOWER} | FileCheck %s", SCOPED, env={**os.environ, "FILECHECK_OPTS": "-enable-var-scope"})
assert "undefined variable: MODULE" in report["diagnostics"][0]["message"], report

# Only the lowering makes this a division by zero that our rules can see.
DIVISION = """func.func @f(%a: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %ratio = arith.divui %a, %zero : i32 loc("source.py":1:1)
  return %ratio : i32
}
"""
for script, above in [(LOWER, ""), (f"{LOWER} --split-input-file | mlir-opt --split-input-file", SUM + "// -----\n"),
                      ("split-file %s %t && mlir-opt %t/b --convert-to-llvm", f"//--- a\n{SUM}//--- b\n")]:
    report = run(script, above + DIVISION)
    assert report["verdict"] == "passed" and places(report) == [("division-by-zero", above.count("\n") + 4, 12)], report
    assert "llvm.udiv %arg0, %0" in report["diagnostics"][0]["notes"][0]["message"], report
assert places(run(f"{LOWER} --strip-debuginfo", DIVISION)) == [("division-by-zero", 1, 4)]
assert places(run("cat %S/beside.mlir %s | mlir-opt --convert-to-llvm", DIVISION)) == [("division-by-zero", 1, 4)]
assert places(run(f"{LOWER} | FileCheck %s && mlir-opt %s", DIVISION + "// CHECK: udiv\n")) == [
    ("division-by-zero", 4, 12)]
assert not places(run(LOWER, DIVISION.replace("  %ratio", "  // mlir-llvm-lsp: ignore division-by-zero\n  %ratio", 1)))

tool = folder / "shop-opt"
tool.write_text(f"""#!/bin/sh
case "$*" in *--crash*) kill -SEGV $$;; esac
exec {shutil.which("mlir-opt")} $(echo "$@" | sed s/convert-shop/convert/)
""")
tool.chmod(0o755)
(folder / ".mlir-llvm-lsp.yaml").write_text("tool: ./shop-opt\n")
SHOP = "shop-opt %s --convert-shop-to-llvm"
skips(SHOP, "name it as 'tool'")
for script in (f"{SHOP} | FileCheck %s", f"{LOWER} -o %t && FileCheck %s < %t", "not --crash shop-opt %s --crash"):
    report = run(script, SUM, "--allow-tools")
    assert report["verdict"] == "passed" and report["runLines"][0]["tools"][0].endswith("/shop-opt"), report
assert "crashes" in run("not shop-opt %s --crash", SUM, "--allow-tools")["diagnostics"][0]["message"]
assert places(run(SHOP, DIVISION, "--allow-tools")) == [("division-by-zero", 4, 12)]
assert places(run(SHOP, SUM.replace("%a, %a", "%a, %b"), "--allow-tools")) == [("filecheck", 4, 25)]
for option in ("--snapshot-op-locations=filename=written", "--mlir-print-ir-tree-dir written",
               "--mlir-generate-reproducer=written", "--load-pass-plugin=a.so", "--log-actions-to=written",
               "--snapshot-op-locations"):
    skips(f"shop-opt %s {option}", "may name a file", SUM, "--allow-tools")
