# RUN: %python %s %t
# END.
"""What `test --update` changes, and what it leaves alone.

In a case, a line that starts with `+` is added by the update, and one that starts with `-` is removed."""

import difflib
import os
import subprocess
import sys

from lit_tests import fresh_folder

folder = fresh_folder(sys.argv[1])
failures = []


def update(path, text=None):
    return subprocess.run(["mlir-llvm-lsp", "test", "--update", path], input=text, capture_output=True)


def case(name, marked, note=None, passes=True, spell=lambda text: text):
    def side(other):
        return spell("".join(line.lstrip("+-") for line in marked[1:].splitlines(True) if line[0] != other)).encode()

    path = folder / f"{name}.mlir"
    path.write_bytes(side("+"))
    ended = update(path)
    said, text = ended.stderr.decode(), path.read_bytes()
    if text != side("-"):
        failures.append(name + "\n" + "".join(difflib.unified_diff(side("-").decode().splitlines(True),
                                                                   text.decode().splitlines(True))) + said)
    elif (ended.returncode == 0) != passes or (note not in said if note else "note:" in said):
        failures.append(f"{name}: status {ended.returncode}\n{said}{ended.stdout.decode()}")
    elif text != side("+") and (update(path), path.read_bytes())[1] != text:
        failures.append(f"{name}: a second update changes it")


NEW = """
// RUN: mlir-opt %s --convert-to-llvm | FileCheck %s

// Adds one.
+// CHECK-LABEL: llvm.func @next(
+// CHECK-SAME:      %[[COUNT:[a-z0-9_]+]]: i32) -> i32 {
+// CHECK-NEXT:    %[[ONE:.*]] = llvm.mlir.constant(1 : i32) : i32
+// CHECK-NEXT:    %[[ADD:.*]] = llvm.add %[[COUNT]], %[[ONE]] : i32
+// CHECK-NEXT:    llvm.br ^[[BB1:[a-z0-9_]+]](%[[ADD]] : i32)
+// CHECK-NEXT:  ^[[BB1]](%[[SUM:[a-z0-9_]+]]: i32):
+// CHECK-NEXT:    llvm.return %[[SUM]] : i32
+// CHECK-NEXT:  }
func.func @next(%count: i32) -> i32 {
  %one = arith.constant 1 : i32
  %0 = arith.addi %count, %one : i32
  cf.br ^end(%0 : i32)
^end(%sum: i32):
  return %sum : i32
}
"""
case("forbidden-neighbour", """
// RUN: mlir-opt %s --convert-to-llvm | FileCheck %s
// CHECK-LABEL: func @f
// CHECK: %[[Q:.*]] = llvm.or
// CHECK-NOT: llvm.xor
// CHECK: llvm.return %[[Q]]
func.func @f(%x: i32, %y: i32) -> i32 {
  %u = arith.xori %x, %y : i32
  return %u : i32
}
""", "the check on line 4 forbids", passes=False)

case("new", NEW)
case("crlf", NEW, spell=lambda text: text.replace("\n", "\r\n"))
case("no-last-break", NEW, spell=str.rstrip)

case("names-in-regions", """
// RUN: mlir-opt %s --split-input-file | FileCheck %s
// -----
+// CHECK-LABEL: func.func @f(
+// CHECK-SAME:      %[[N:[a-z0-9_]+]]: index) {
+// CHECK-NEXT:    scf.for %[[ROW:[a-z0-9_]+]] = %[[N]] to %[[N]] step %[[N]] {
+// CHECK-NEXT:      %[[X:[a-z0-9_]+]], %[[Y:[a-z0-9_]+]] = arith.mului_extended %[[ROW]], %[[N]] : index
+// CHECK-NEXT:    }
+// CHECK-NEXT:    return{{$}}
+// CHECK-NEXT:  }
func.func @f(%n: index) {
  scf.for %row = %n to %n step %n {
    %x, %y = arith.mului_extended %row, %n : index
  }
  return
}
""")

case("stale-among-written", """
// RUN: mlir-opt %s --convert-to-llvm | FileCheck %s

// CHECK-LABEL: @passes
//       CHECK:   llvm.return
func.func @passes() { return }

// CHECK-LABEL: func @stale
//  CHECK-SAME: (%[[x:.*]]: i32,
-//  CHECK-SAME: %[[y:.*]]: i16)
+//  CHECK-SAME: %[[y:[a-z0-9_]+]]: i32) -> i32 {
func.func @stale(%a: i32, %b: i32) -> i32 {
  // This matches the last op too, but is meant for the first.
-  // CHECK: %[[first:.*]] = llvm.add %[[x]], %[[y]]
+  // CHECK: %[[first:.*]] = llvm.sub %[[x]], %[[y]] : i32
  %0 = arith.subi %a, %b : i32
  // CHECK-NEXT: %[[second:.*]] = llvm.mul %[[first]], {{.*}}
+  // CHECK-NEXT: %[[EXTRA:.*]] = llvm.xor %[[x]], %[[second]] : i32
  %1 = arith.muli %0, %b : i32
  %extra = arith.xori %a, %1 : i32
  // CHECK-NEXT: llvm.add %[[x]], %[[y]]
  %2 = arith.addi %a, %b : i32
  // CHECK-NOT: arith.
  // CHECK: return %[[second]]
  return %1 : i32
}
""")

case("removed-op", """
// RUN: mlir-opt %s --cse | FileCheck %s
// CHECK-LABEL: @f
func.func @f(%a: i32) -> i32 {
  // CHECK-NEXT: arith.addi
  %0 = arith.addi %a, %a : i32
-  %1 = arith.muli %a, %a : i32 // CHECK-NEXT: arith.muli
+  %1 = arith.muli %a, %a : i32
  // CHECK-NEXT: return
  return %0 : i32
}
""", note="removed 'CHECK-NEXT: arith.muli', since nothing in the output matches it")

case("label-holds-its-checks", """
// RUN: mlir-opt %s --convert-to-llvm | FileCheck %s
// CHECK-LABEL: func @f
// CHECK-LABEL: func @g
-// CHECK: llvm.and
+// CHECK: %[[S:.*]] = llvm.mul %{{[a-z0-9_]+}}, %{{[a-z0-9_]+}} : i8
func.func @f() { return }
func.func @g(%a: i8) {
  %s = arith.muli %a, %a : i8
  return
}
+// CHECK-LABEL: llvm.func @h(
+// CHECK-SAME:      %[[A:[a-z0-9_]+]]: i8) {
+// CHECK-NEXT:    %[[S:.*]] = llvm.add %[[A]], %[[A]] : i8
+// CHECK-NEXT:    llvm.return{{$}}
+// CHECK-NEXT:  }
func.func @h(%a: i8) {
  %s = arith.addi %a, %a : i8
  return
}
""")

case("op-under-the-check", """
// RUN: mlir-opt %s --convert-to-llvm | FileCheck %s
func.func @f(%a: i8) {
  %x = arith.xori %a, %a : i8
-  // CHECK: llvm.mul
+  // CHECK: %[[S:.*]] = llvm.add %{{[a-z0-9_]+}}, %{{[a-z0-9_]+}} : i8
  %s = arith.addi %a, %a : i8
  return
}
func.func @g(%a: i8) {
  // CHECK: llvm.mul
  %s = arith.muli %a, %a : i8
  return
}
""")

case("declaration", """
// RUN: mlir-opt %s | FileCheck %s
-// CHECK: private @g(i8, i16) -> i32
+// CHECK: func.func private @g(i8, i16) -> i64
func.func private @g(i8, i16) -> i64
""")

case("alias-of-the-next-chunk", """
// RUN: mlir-opt %s --split-input-file | FileCheck %s
func.func @f() { return }
// CHECK-LABEL: @f
// CHECK-NEXT: return
// -----
-// CHECK: #[[MAP:.*]] = affine_map<(d0) -> (d0 + 1)>
+// CHECK: #[[MAP:.*]] = affine_map<(d0) -> (d0 + 2)>
// CHECK-LABEL: @g
// CHECK-SAME: #[[MAP]]
func.func @g() attributes {map = affine_map<(d0) -> (d0 + 2)>} { return }
""")

case("data-flow", """
// RUN: mlir-opt %s | FileCheck %s
// CHECK-LABEL: func @f
// CHECK: %[[X:.*]] = arith.addi
+// CHECK-NEXT: %[[M:.*]] = arith.xori %[[X]], %[[X]] : i8
+// CHECK-NEXT: %[[N:.*]] = arith.ori %[[M]], %[[X]] : i8
-// CHECK: return %[[X]]
+// CHECK: return %[[N]] : i8
func.func @f(%a: i8) -> i8 {
  %x = arith.addi %a, %a : i8
  %m = arith.xori %x, %x : i8
  %n = arith.ori %m, %x : i8
  return %n : i8
}
""")

for name, op in ("removed", ""), ("rewritten", "%0 = arith.addi %a, %a : i8"):
    case(f"prose-{name}", f"""
// RUN: mlir-opt %s | FileCheck %s
// CHECK-LABEL: func @f
// TODO: enable CHECK: arith.muli once fused
// CHECK: return
func.func @f(%a: i8) {{ {op}
  return
}}
""", note="the comment on line 3", passes=False)

case("labels-out-of-order", """
// RUN: mlir-opt %s | FileCheck %s
-// CHECK-LABEL: func @g
// CHECK-LABEL: func @f
func.func @f() { return }
+// CHECK-LABEL: func.func @g() {
+// CHECK-NEXT:    return{{$}}
+// CHECK-NEXT:  }
func.func @g() { return }
""", note="removed 'CHECK-LABEL: func @g', since the output has it in another order")

case("names-of-compound-ops", """
// RUN: mlir-opt %s --convert-scf-to-cf | FileCheck %s
+// CHECK-LABEL: func.func @f(
+// CHECK-SAME:      %[[N:[a-z0-9_]+]]: index) {
+// CHECK-NEXT:    cf.br ^[[BB1:[a-z0-9_]+]](%[[N]], %[[N]] : index, index)
+// CHECK-NEXT:  ^[[BB1]](%[[V:[a-z0-9_]+]]: index, %[[V_1:[a-z0-9_]+]]: index):
+// CHECK-NEXT:    %[[CMPI:.*]] = arith.cmpi slt, %[[V]], %[[N]] : index
+// CHECK-NEXT:    cf.cond_br %[[CMPI]], ^[[BB2:[a-z0-9_]+]], ^[[BB3:[a-z0-9_]+]]{{$}}
+// CHECK-NEXT:  ^[[BB2]]:
+// CHECK-NEXT:    %[[ADDI:.*]] = arith.addi %[[V]], %[[N]] : index
+// CHECK-NEXT:    cf.br ^[[BB1]](%[[ADDI]], %[[V_1]] : index, index)
+// CHECK-NEXT:  ^[[BB3]]:
+// CHECK-NEXT:    return{{$}}
+// CHECK-NEXT:  }
func.func @f(%n: index) {
  %result = scf.for %i = %n to %n step %n iter_args(%sum = %n) -> index { scf.yield %sum : index }
  return
}
""")

case("no-labels", """
// RUN: mlir-opt %s --split-input-file | FileCheck %s
func.func @f(%a: i8) -> i8 {
  // This would match in the next chunk.
-  // CHECK: %[[#SUM:]] = arith.addi
+  // CHECK: %[[#SUM:]] = arith.subi %{{[a-z0-9_]+}}, %{{[a-z0-9_]+}} : i8
  %0 = arith.subi %a, %a : i8
  // CHECK: return %[[#SUM]]
  return %0 : i8
}
// -----
func.func @f(%a: i8) -> i8 {
  %0 = arith.addi %a, %a : i8
  // CHECK: return
  return %0 : i8
}
""")

case("renamed-above-its-checks", """
// RUN: mlir-opt %s | FileCheck %s
func.func @first() { return }
-// CHECK-LABEL: @one
+// CHECK-LABEL: func.func @first(

func.func @second() { return }
-// CHECK-LABEL: @two
+// CHECK-LABEL: func.func @second(
""")

case("all-checks-on-top", """
// RUN: mlir-opt %s | FileCheck %s
// CHECK-LABEL: @f
-// CHECK-NEXT: llvm.return
+// CHECK-NEXT: return{{$}}
// CHECK-LABEL: @g
// CHECK-NEXT: return
func.func @f() { return }
func.func @g() { return }
""")

case("other-ops", """
// RUN: mlir-opt %s | FileCheck %s
// CHECK-LABEL: @f
func.func @f(%a: i8) {
-  // CHECK: addi
+  // CHECK: %[[ANDI:.*]] = arith.andi %{{[a-z0-9_]+}}, %{{[a-z0-9_]+}} : i8
  %0 = arith.andi %a, %a : i8
  // CHECK: muli
  %1 = arith.muli %a, %a : i8
-  // CHECK-NEXT: unlike
+  // CHECK-NEXT: return{{$}}
  return
}
""")

case("copied-function", """
// RUN: mlir-opt %s | FileCheck %s
-// CHECK-LABEL: func @f(
+// CHECK-LABEL: func.func @copy(
// CHECK-NEXT: return
func.func @copy() { return }
// CHECK-LABEL: func @f(
// CHECK-NEXT: return
func.func @f() { return }
""")

case("label-of-a-callee", """
// RUN: mlir-opt %s | FileCheck %s
+// CHECK-LABEL: func.func @caller() {
+// CHECK-NEXT:    call @f() : () -> ()
+// CHECK-NEXT:    return{{$}}
+// CHECK-NEXT:  }
func.func @caller() {
  call @f() : () -> ()
  return
}
-// CHECK-LABEL: @f
+// CHECK-LABEL: func.func @f(
// CHECK: return
func.func @f() { return }
""")

case("alias-and-groups", """
// RUN: mlir-opt %s | FileCheck --enable-var-scope %s
// CHECK-DAG: #[[$LAST:.*]] = affine_map<(d0) -> (d0 + 3)>
// CHECK-DAG: #[[$FIRST:.*]] = affine_map<(d0) -> (d0 + 1)>
+// CHECK-DAG: #[[$MAP1:.*]] = affine_map<(d0) -> (d0 + 2)>

// CHECK-LABEL: @old
// CHECK: apply #[[$FIRST]]
// CHECK-NOT: arith
func.func @old(%i: index) {
  %0 = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
  return
}

+// CHECK-LABEL: func.func @new(
+// CHECK-SAME:      %[[I:[a-z0-9_]+]]: index) {
+// CHECK-NEXT:    %[[APPLY:.*]] = affine.apply #[[$MAP1]](%[[I]])
+// CHECK-NEXT:    %[[APPLY_1:.*]] = affine.apply #[[$LAST]](%[[I]])
+// CHECK-NEXT:    %[[CST:.*]] = arith.constant dense<{{\\[\\[}}1], [2]]> : tensor<2x1xi8>
+// CHECK-NEXT:    return{{$}}
+// CHECK-NEXT:  }
func.func @new(%i: index) {
  %0 = affine.apply affine_map<(d0) -> (d0 + 2)>(%i)
  %1 = affine.apply affine_map<(d0) -> (d0 + 3)>(%i)
  %2 = arith.constant dense<[[1], [2]]> : tensor<2x1xi8>
  return
}
""")

case("not-and-count", """
// RUN: mlir-opt %s | FileCheck %s
// CHECK-LABEL: @f
-// CHECK-COUNT-3: arith.addi
+// CHECK-COUNT-2: arith.addi
-// CHECK-NOT: arith.muli
+// CHECK-NEXT: %[[MULI:.*]] = arith.muli %{{[a-z0-9_]+}}, %{{[a-z0-9_]+}} : i8
// CHECK: return
func.func @f(%a: i8) {
  %0 = arith.addi %a, %a : i8
  %1 = arith.addi %a, %a : i8
  %2 = arith.muli %a, %a : i8
  return
}
""", note="removed 'CHECK-NOT: arith.muli'")

case("keywords", r"""
// RUN: mlir-opt %s | FileCheck %s
+// CHECK:       llvm.mlir.global internal @g("{{R}}UN: {{C}}HECK: {{\{\{}} {{e}}xpected-error") {addr_space = 0 : i32}
llvm.mlir.global internal @g("R\55N: CH\45CK: {{ expected\2Derror") {addr_space = 0 : i32}
""")

case("prefixes", """
// RUN: mlir-opt %s --convert-func-to-llvm | FileCheck %s --check-prefixes=CHECK,WIDE
// RUN: mlir-opt %s --convert-func-to-llvm=index-bitwidth=32 | FileCheck %s --check-prefixes=CHECK,NARROW
+// CHECK-LABEL: llvm.func @differs(
+// WIDE-SAME:      %[[N:[a-z0-9_]+]]: i64) {
+// WIDE-NEXT:    llvm.return{{$}}
+// WIDE-NEXT:  }
+// NARROW-SAME:      %[[N:[a-z0-9_]+]]: i32) {
+// NARROW-NEXT:    llvm.return{{$}}
+// NARROW-NEXT:  }
func.func @differs(%n: index) { return }
+// CHECK-LABEL: llvm.func @agrees() {
+// CHECK-NEXT:    llvm.return{{$}}
+// CHECK-NEXT:  }
func.func @agrees() { return }
""")

case("prefixes-that-part", """
// RUN: mlir-opt %s --convert-func-to-llvm | FileCheck %s --check-prefixes=ALL,WIDE
// RUN: mlir-opt %s --convert-func-to-llvm=index-bitwidth=32 | FileCheck %s --check-prefixes=ALL,NARROW
+// ALL-LABEL: llvm.func @agrees() {
+// ALL-NEXT:    llvm.return{{$}}
+// ALL-NEXT:  }
func.func @agrees() { return }
// ALL-LABEL: @agreed
-// ALL: return {{.*}} : i64
+// WIDE: return {{.*}} : i64
+// NARROW: llvm.return %{{[a-z0-9_]+}} : i32
func.func @agreed(%n: index) -> index { return %n : index }
""")

case("prefixes-that-must-be-used", """
// RUN: mlir-opt %s | FileCheck %s --check-prefixes=ALL,ONE
// RUN: mlir-opt %s --cse | FileCheck %s --check-prefixes=ALL,TWO
+// ALL-LABEL: func.func @f() {
+// ONE-NEXT:    return{{$}}
+// ONE-NEXT:  }
+// TWO-NEXT:    return{{$}}
+// TWO-NEXT:  }
func.func @f() { return }
""")

case("variables-like-keywords", """
// RUN: split-file %s %t
// RUN: mlir-opt %t/a.mlir | FileCheck %s --check-prefix=A
// RUN: mlir-opt %t/b.mlir | FileCheck %s --check-prefix=B
//--- a.mlir
+// A-LABEL: func.func @f(
+// A-SAME:      %[[B_1:[a-z0-9_]+]]: i8) {
+// A-NEXT:    return{{$}}
+// A-NEXT:  }
func.func @f(%b: i8) { return }
//--- b.mlir
+// B-LABEL: func.func @f(
+// B-SAME:      %[[DRY_RUN_1:[a-z0-9_]+]]: i1) {
+// B-NEXT:    return{{$}}
+// B-NEXT:  }
func.func @f(%dry_run: i1) { return }
""")

case("disagreement", """
// RUN: mlir-opt %s --convert-func-to-llvm | FileCheck %s
// RUN: mlir-opt %s --convert-func-to-llvm=index-bitwidth=32 | FileCheck %s
// CHECK-LABEL: @differs
// CHECK-SAME: i64
func.func @differs(%n: index) { return }
// CHECK-LABEL: @agrees
-// CHECK-NEXT: func.return
+// CHECK-NEXT: llvm.return{{$}}
func.func @agrees() { return }
""", note="the checks of '@differs' are not updated", passes=False)

case("disagreement-of-another-prefix", """
// RUN: mlir-opt %s --convert-func-to-llvm | FileCheck %s --check-prefix=BOTH
// RUN: mlir-opt %s | FileCheck %s --check-prefix=BOTH
// RUN: mlir-opt %s | FileCheck %s
+// CHECK-LABEL: func.func @f() {
+// CHECK-NEXT:    %[[CLI:.*]] = omp.new_cli{{$}}
+// CHECK-NEXT:    return{{$}}
+// CHECK-NEXT:  }
func.func @f() {
  %cli = omp.new_cli
  return
}
""", note="shares their prefix with another", passes=False)

case("expectations", """
// RUN: mlir-opt %s --split-input-file --verify-diagnostics --pass-pipeline='builtin.module(cse)' | FileCheck %s
// expected-note @+2 {{previously}}
// expected-error @+1 {{already in use}}
func.func @broken(%a: i8, %a: i8) { return }

// -----

gpu.module @kernels {
+  // CHECK:       gpu.module @kernels {
+  // CHECK-LABEL: gpu.func @kernel() kernel {
+  // CHECK-NEXT:    gpu.return{{$}}
+  // CHECK-NEXT:  }
  gpu.func @kernel() kernel { gpu.return }
}
""")

case("expectation-across-checks", """
// RUN: mlir-opt %s --verify-diagnostics --transform-interpreter | FileCheck %s
// CHECK-LABEL: @f
func.func @f(%a: i8) {
-  // expected-remark @+3 {{here}}
+  // expected-remark @+2 {{here}}
-  // CHECK-NEXT: gone
  // CHECK-NEXT: return
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["func.return"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.debug.emit_remark_at %op, "here" : !transform.any_op
    transform.yield
  }
}
""", note="removed 'CHECK-NEXT: gone'")

case("locations", """
// RUN: mlir-opt %s --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s
+// CHECK-LABEL: func.func @f() {
+// CHECK-NEXT:    return loc("{{[^"]*}}":{{[0-9]+}}:18)
+// CHECK-NEXT:  } loc("{{[^"]*}}":{{[0-9]+}}:1)
+// CHECK-NEXT:  } loc("{{[^"]*}}":{{[0-9]+}}:0)
func.func @f() { return }
""")

PARTS = """
// RUN: split-file %s %t
// RUN: mlir-opt %t/b.mlir | FileCheck %t/b.mlir
//--- a.mlir
func.func @f() { return }
//--- b.mlir
+// CHECK-LABEL: func.func @f() {
+// CHECK-NEXT:    return{{$}}
+// CHECK-NEXT:  }
func.func @f() { return }
"""
case("parts", PARTS)
# mlir-opt refuses a byte-order mark, but no part has it.
case("byte-order-mark", PARTS, spell=lambda text: "\ufeff" + text)

case("llvm-ir", """
// RUN: mlir-translate --mlir-to-llvmir %s | FileCheck %s
+// CHECK-LABEL: define i8 @f(
+// CHECK-SAME:      i8 %[[X:[0-9]+]]) {
+// CHECK-NEXT:    br label %[[BB2:[0-9]+]]{{$}}
+// CHECK:       [[BB2]]:
+// CHECK-NEXT:    ret i8 %[[X]]{{$}}
+// CHECK-NEXT:  }
llvm.func @f(%x: i8) -> i8 {
  llvm.br ^end
^end:
  llvm.return %x : i8
}
""")

case("strict", """
// RUN: mlir-opt %s | FileCheck %s --strict-whitespace --match-full-lines
+// CHECK:  func.func @f() {
+// CHECK-NEXT:    return
+// CHECK-NEXT:  }
func.func @f() { return }
""")

STALE = "// CHECK: nothing\nfunc.func @f() { return }\n"
case("tool-fails", "\n// RUN: mlir-opt %s | FileCheck %s\n" + STALE + "broken\n", "mlir-opt fails", passes=False)
case("messages", "\n// RUN: mlir-opt %s 2>&1 | FileCheck %s\n" + STALE, "a tool's messages", passes=False)
case("must-fail", "\n// RUN: mlir-opt %s | FileCheck %s\n// XFAIL: *\n" + STALE, "XFAIL")
case("not-followed", "\n// RUN: mlir-opt %s | FileCheck %s\n// RUN: other-opt %s | FileCheck %s\n" + STALE,
     "shares the prefix CHECK with the one on line 2", passes=False)
assert not failures, "\n".join(failures)

# The file is treated as `--fix` treats it.
before = b"// RUN: mlir-opt %s | FileCheck %s\nfunc.func @f() { return }\n"
assert b"CHECK-LABEL: func.func @f() {\n" in update("-", before).stdout
target, link = folder / "target.mlir", folder / "link.mlir"
target.write_bytes(before)
link.symlink_to(target)
target.chmod(0o444)
ended = update(link)
assert ended.returncode == 2 and b"cannot write" in ended.stderr and target.read_bytes() == before, ended
target.chmod(0o640)
assert b"with built-in mlir-opt 22" in update(link).stderr
assert link.is_symlink() and target.read_bytes() != before and os.stat(target).st_mode & 0o777 == 0o640
