# RUN: %python %s %t.mlir
"""One parse of a whole module, on several threads, gives what `mlir-translate` and the checks of single items give."""

import random
import subprocess
import sys
from pathlib import Path

from lsp import Client

path = Path(sys.argv[1])

HEAD = """!pair = !llvm.struct<"pair", (i32, ptr)>
#file = #llvm.di_file<"a.c" in "/src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = false, \
emissionKind = Full>
#domain = #llvm.alias_scope_domain<id = distinct[1]<>>
#scope = #llvm.alias_scope<id = distinct[2]<>, domain = #domain>
"""

# The parser is given an alias for such a type, which must not move the op after it.
LONG_TYPE = f"!llvm.struct<({', '.join(['i32'] * 150)})>"

# Each goes into one function. What a thread cannot know alone must not change the result.
STATEMENTS = [
    "llvm.store %x, %q {alias_scopes = [#scope]} : i32, !llvm.ptr",
    "llvm.store %x, %p : i32, !llvm.ptr",
    '%own = llvm.load %q : !llvm.ptr -> !llvm.struct<"pair", (i32, ptr)>',
    f"%own = llvm.load %q : !llvm.ptr -> {LONG_TYPE} llvm.store %own, %q : {LONG_TYPE}, !llvm.ptr",
    "%own = nvvm.read.ptx.sreg.tid.x : i32",
    'llvm.inline_asm has_side_effects "nop", "" : () -> ()',
    '// llvm.func @commented() { #scope "arith.addi"',
]
RARE_STATEMENTS = [
    "llvm.store %x, %q {noalias_scopes = [#llvm.alias_scope<id = distinct[2]<>, domain = #domain>]} : i32, !llvm.ptr",
    "%own = llvm.mlir.constant(dense_resource<blob> : vector<2xi32>) : vector<2xi32>",
    '%own = llvm.load %q : !llvm.ptr -> !llvm.struct<"pair", (i64)>',
    "llvm.store %x, %q {alias_scopes = [#late]} : i32, !llvm.ptr",
    "llvm.store %x, %q : i32, !llvm.ptr loc(#nowhere)",
    "%own = llvm.call @missing() : () -> i32",
    "%outer = llvm.add %x, %x : i32",
    "llvm.intr.lifetime.start %q : !llvm.ptr",
    "%own = llvm.ad %x, %x : i32",
]
BETWEEN = ["%outer = llvm.mlir.constant(1 : i32) : i32", "#scope = 1", "llvm.func @f0()",
           "module {\n  llvm.func @inner()\n  llvm.func @other()\n}"]


def module(draw, rare, functions):
    indent = draw.choice(["", "  "])
    lines, tail = [], ["#late = #scope"]
    for n in range(functions):
        body = [f"%v{i} = llvm.getelementptr %q[{i}, 1] : (!llvm.ptr) -> !llvm.ptr, !pair" for i in range(25)]
        body.append(f"llvm.call @f{draw.randrange(functions)}(%q, %q, %x) : (!llvm.ptr, !llvm.ptr, i32) -> ()")
        # An op without a location gets its line and column in the debug information.
        body = [each + draw.choice(["", f" loc(#at{n})"]) for each in body]
        body.append(rare if rare in RARE_STATEMENTS and n in (20, 70) else draw.choice(STATEMENTS))
        if rare in BETWEEN and n == 30:
            lines.append(rare)
        lines.append(f"{indent}llvm.func @f{n}(%p: !llvm.ptr {{llvm.readonly}}, %q: !llvm.ptr, %x: i32) {{")
        lines += [f"{indent}  {each}" for each in [*body, "llvm.return"]] + [f"{indent}}} loc(#function{n})"]
        tail += [f'#at{n} = loc("a.c":{n + 1}:2)',
                 f'#sub{n} = #llvm.di_subprogram<id = distinct[{n + 3}]<>, compileUnit = #unit, scope = #file, '
                 f'name = "f{n}", file = #file, subprogramFlags = Definition>',
                 f"#function{n} = loc(fused<#sub{n}>[#at{n}])"]
    if "dense_resource" in rare:
        tail.append('{-# dialect_resources: {builtin: {blob: "0x040000000100000002000000"}} #-}')
    return HEAD + "\n".join(["module {", *lines, "}", *tail] if indent else lines + tail) + "\n"


def run(*command):
    done = subprocess.run([*command, path], capture_output=True, text=True)
    return done.returncode == 0, done.stdout


accepted = warned = 0
with Client() as client:
    for seed, rare in enumerate(["", "", "", *RARE_STATEMENTS, *BETWEEN]):
        # Only in a text of a mebibyte does a check run its rules in forks.
        text = module(random.Random(seed), rare, 90 if seed else 600)
        assert len(text) > (160_000 if seed else 1 << 20), "it is too small to be shared among threads"
        path.write_text(text)
        is_valid, expected = run("mlir-translate", "--mlir-to-llvmir")
        assert run("mlir-llvm-lsp", "translate") == (is_valid, expected if is_valid else ""), rare
        assert run("mlir-llvm-lsp", "check")[0] == is_valid, rare

        # A text that is pasted into an open document is checked item by item.
        pasted = client.open("\n")
        pasted.replace("\n", text)
        opened = client.open(text, "file:///opened.mlir")
        found = [[(d["range"], d["code"], d["message"]) for d in each.diagnostics()] for each in (opened, pasted)]
        assert found[0] == found[1], rare
        accepted += is_valid
        warned += is_valid and "readonly-written" in opened.codes()
        opened.close()
        pasted.close()
assert accepted >= 6 and warned == accepted, (accepted, warned)
