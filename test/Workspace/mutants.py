# RUN: %python %s
"""`check` fails on a module of the LLVM dialect exactly when mlir-translate does.

For a longer run: mutants.py COUNT FILE...
It also says where only `check` finds the fault, and the editor does not.
"""

import json
import random
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from lsp import Client, read

SAMPLE = """#file = #llvm.di_file<"a.c" in "/">
#cu = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = false,
                            emissionKind = Full>
#type = #llvm.di_subroutine_type<>
#f = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #cu, name = "f", subprogramFlags = Definition, type = #type>
#g = #llvm.di_subprogram<id = distinct[2]<>, compileUnit = #cu, name = "g", subprogramFlags = Definition, type = #type>
llvm.module_flags [#llvm.mlir.module_flag<error, "wchar_size", 4 : i32>]
llvm.comdat @c {
  llvm.comdat_selector @f any
}
llvm.mlir.global internal @table(dense<[1, 2]> : tensor<2xi32>) {tag = distinct[3]<1>} : !llvm.array<2 x i32>
llvm.mlir.global @pair() {tag = distinct[4]<2>} : !llvm.struct<"pair", (i32, ptr)>
llvm.mlir.alias external @other : i32 {
  %0 = llvm.mlir.addressof @table : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.mlir.ifunc external @chosen : !llvm.func<f32 (i64)>, !llvm.ptr @g
llvm.func linkonce_odr @f(%s: !llvm.struct<"pair", (i32, ptr)>) -> i32 comdat(@c::@f) {
  %0 = llvm.extractvalue %s[0] : !llvm.struct<"pair", (i32, ptr)>
  %1 = llvm.mlir.constant(1 : index) : i64
  llvm.call @h() : () -> ()
  llvm.return %0 : i32
} loc(fused<#f>["a.c":1:1])
llvm.func @g() -> !llvm.ptr {
  %0 = llvm.mlir.zero : !llvm.ptr
  llvm.return %0 : !llvm.ptr
} loc(fused<#g>["a.c":2:1])
llvm.func @h() {
  llvm.unreachable
}
llvm.mlir.global_ctors ctors = [@h], priorities = [0 : i32], data = [#llvm.zero]
"""
WORD = re.compile(r'[@#!%^]?[\w.]+')
RELAYED = {"syntax", "verifier", "translation", "llvm-verifier", "toolchain-crash"}


def mutate(draw, text):
    lines = text.splitlines(keepends=True)
    at, to = draw.randrange(len(lines)), draw.randrange(len(lines) + 1)
    words = list(WORD.finditer(text))
    word = draw.choice(words)
    alike = [w[0] for w in words if w[0][0] == word[0][0] or w[0].isdigit() and word[0].isdigit()]
    item = draw.choice(re.findall(r"(?m)^ {0,2}llvm\.\S.*\n(?:(?: {3,}|\^| +\^).*\n)*(?: {0,2}}.*\n)?", text) or [""])
    return draw.choice([
        text[:word.start()] + draw.choice(alike) + text[word.end():],
        text[:word.start()] + draw.choice(alike) + text[word.end():],
        "".join(lines[:at] + lines[at + 1:]),
        "".join(lines[:to] + [lines[at]] + lines[to:]),
        text.replace(item, item + re.sub(r"@(\w+)", r"@\1.copy", item, count=1), 1),
    ])


def translates(text):
    try:
        command = ["mlir-translate", "--disable-symbolication", "--mlir-to-llvmir"]
        return subprocess.run(command, input=text.encode(), capture_output=True, timeout=20).returncode == 0
    except subprocess.TimeoutExpired:
        return False


def is_all_llvm(text):
    ops = re.findall(r'(?m)(?:^|=)\s*"?([a-z_]\w*)\.\w', text)
    return all(dialect == "llvm" for dialect in ops + re.findall(r"[#!](\w+)<", text))


def compare(mutants, folder):
    for name, text in mutants.items():
        (folder / name).write_text(text)
    checked = subprocess.run(["mlir-llvm-lsp", "check", "--format=json", folder], capture_output=True)
    errors = {name: set() for name in mutants}
    for finding in json.loads(checked.stdout)["diagnostics"]:
        if finding["severity"] == "error":
            errors[Path(finding["file"]).name].add(finding["code"])

    problems, refused = [], 0
    with Client() as client:
        for name, text in mutants.items():
            if translates(text):
                problems += [f"{name}: false error"] if errors[name] & RELAYED else []
                continue
            refused += 1
            if not errors[name]:
                problems.append(f"{name}: missed")
            elif all(found["severity"] > 1 for found in client.open(text).diagnostics()):
                problems.append(f"{name}: missed in the editor")
    return problems, refused


def main(count="120", *paths):
    chunks = [re.sub(r"(?m)^\s*//.*\n", "", chunk) for path in paths for chunk in read(path).split("// -----")]
    sources = [text for text in chunks or [SAMPLE] if "llvm." in text and is_all_llvm(text) and translates(text)]
    draws = [random.Random(seed) for seed in range(int(count))]
    mutants = {f"{n}.mlir": mutate(draw, draw.choice(sources)) for n, draw in enumerate(draws)}
    mutants = {name: text for name, text in mutants.items() if is_all_llvm(text)}
    folder = Path(tempfile.mkdtemp())
    problems, refused = compare(mutants, folder)
    print(f"{len(mutants)} mutants of {len(sources)} modules; mlir-translate refuses {refused}")
    assert 0 < refused < len(mutants)
    assert not problems, f"in {folder}:\n" + "\n".join(problems)
    shutil.rmtree(folder)


main(*sys.argv[1:])
