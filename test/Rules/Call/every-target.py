# RUN: rm -rf %t && mkdir -p %t && %python %s %S/Inputs/library.c %t
"""What clang emits for any target is clean, and the fix of a wrong declaration gives clang's."""

import json
import random
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

source, folder = sys.argv[1], Path(sys.argv[2])

# Each architecture of clang's is taken bare, and with the systems that change its ABI.
SYSTEMS = {
    "aarch64": "linux-gnu linux-android apple-macosx apple-ios windows-msvc windows-gnu",
    "arm64_32": "apple-watchos",
    "armv7": "linux-gnueabihf linux-androideabi netbsd apple-ios windows-msvc windows-gnu",
    "armv7k": "apple-watchos",
    "arm64ec": "windows-msvc",
    "i686": "linux-gnu linux-android apple-macosx windows-msvc windows-gnu windows-cygnus elfiamcu",
    "x86_64": "linux-gnu linux-gnux32 linux-android linux-ohos apple-macosx freebsd uefi sie-ps5 "
              "windows-msvc windows-gnu windows-cygnus windows-itanium",
    "hexagon": "linux-musl",
    "mips64": "linux-gnuabin32 freebsd",
    "powerpc": "linux-gnu linux-musl freebsd netbsd openbsd ibm-aix",
    "powerpc64": "linux-musl freebsd netbsd ibm-aix",
    "powerpc64le": "linux-gnu linux-musl",
    "riscv64": "linux-gnu",
    "loongarch64": "linux-gnu",
    "s390x": "linux-gnu ibm-zos",
    "sparc": "linux-gnu",
    "sparcv9": "sun-solaris",
    "wasm32": "wasi emscripten",
}
SPELLINGS = {"x86": "i686", "x86-64": "x86_64", "ppc32": "powerpc", "ppc32le": "powerpcle", "systemz": "s390x"}
# GPUs and BPF have no C library. Clang compiles no C for the others, or only for Apple's systems.
LEFT_OUT = r"amdgcn|r600|nvptx.*|spirv.*|bpf.*|riscv..be|.*64_32"


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, **options)


architectures = re.findall(r"^ +(\S+) +- ", run("clang", "-print-targets").stdout, re.M)
assert len(architectures) > 20, architectures
triples = [SPELLINGS.get(each, each) for each in architectures if not re.fullmatch(LEFT_OUT, each)]
triples += [f"{architecture}-{system}" for architecture in SYSTEMS for system in SYSTEMS[architecture].split()]


def compile_for(triple):
    # Without builtins, no call becomes an intrinsic.
    return run("clang", f"--target={triple}", "-S", "-emit-llvm", "-fno-builtin", "-w", "-o-", source,
               check=True).stdout


def check(name, chunks, *options):
    """Returns the lines of the joined chunks, and their errors and warnings."""
    text = "// -----\n".join(chunks)
    (folder / name).write_text(text)
    report = json.loads(run("mlir-llvm-lsp", "check", "--format=json", *options, folder / name).stdout)
    return text.split("\n"), [each for each in report["diagnostics"] if each["severity"] in ("error", "warning")]


with ThreadPoolExecutor() as pool:
    modules = list(pool.map(compile_for, triples))
imported = run("mlir-translate", "--import-llvm", "--split-input-file", "--output-split-marker=// -----",
               input="// -----\n".join(modules), check=True).stdout.split("// -----\n")
assert len(imported) == len(triples)
lines, alarms = check("clang.mlir", imported)
for alarm in alarms:
    print(triples[lines[:alarm["range"]["start"]["line"]].count("// -----")], alarm["code"], alarm["message"])
assert not alarms

TYPES = {"float": "f32", "double": "f64", "x86_fp80": "f80", "fp128": "f128", "ppc_fp128": "!llvm.ppc_fp128",
         "ptr": "!llvm.ptr", "void": "!llvm.void", **{f"i{bits}": f"i{bits}" for bits in (16, 32, 64)}}


def prototypes_in(module):
    """Yields each function of scalars: its name, its types with the result first, and their words."""
    for result, name, parameters in re.findall(r"^declare (.*) @(\w+)\((.+?)\) ", module, re.M):
        words = [result.split()[::-1]] + [each.split() for each in parameters.split(", ")]
        if all(each[0] in TYPES for each in words) and "(" not in parameters:
            yield name, [TYPES[each[0]] for each in words], words


def declare(name, types):
    return f"llvm.func @{name}({', '.join(types[1:])}) -> {types[0]}".removesuffix(" -> !llvm.void")


# Clang also marks some values that fill their registers, which changes nothing.
REGISTERS = {"mips": "i32", "mipsel": "i32", "msp430": "i16", "avr": "i16"}

# One type of each declaration is made wrong.
chooser = random.Random(1)
chunks, truths = [], {}
for triple, module in zip(triples, modules):
    full_triple = re.search(r'target triple = "(.*)"', module)[1]
    chunk = [f'module attributes {{llvm.target_triple = "{full_triple}"}} {{']
    for name, types, words in prototypes_in(module):
        numbers = [index for index, each in enumerate(types) if each not in ("!llvm.ptr", "!llvm.void")]
        if numbers:
            index = chooser.choice(numbers)
            wrong = "i128" if types[index].startswith("i") else "f16"
            truths[triple, name] = types, words
            chunk.append(declare(name, types[:index] + [wrong] + types[index + 1:]))
    chunks.append("\n".join(chunk) + "\n}\n")

lines, alarms = check("wrong.mlir", chunks)
triple_of_line = [triples[0]]
for line in lines:
    triple_of_line.append(triples[triples.index(triple_of_line[-1]) + (line == "// -----")])
found, fixed = set(), set()
for alarm in alarms:
    number = alarm["range"]["start"]["line"]
    triple, text = triple_of_line[number], lines[number - 1]
    name = re.search(r"@(\w+)", text)[1]
    assert alarm["code"] == "libc-prototype", (triple, alarm)
    found.add((triple, name))
    for fix in alarm["fixes"]:
        fixed.add((triple, name))
        for edit in sorted(fix["edits"], key=lambda each: -each["range"]["start"]["column"]):
            start, end = (edit["range"][side]["column"] - 1 for side in ("start", "end"))
            text = text[:start] + edit["text"] + text[end:]
        types, words = truths[triple, name]
        assert re.sub(r" \{.*?\}", "", text) == declare(name, types), (triple, text, words)
        for ours, kind, clangs in zip(re.search(r"\((.*)\)", text)[1].split(", "), types[1:], words[1:]):
            if kind not in ("i64", REGISTERS.get(triple)):
                assert all(each in ours for each in ("signext", "zeroext") if each in clangs), (triple, text, words)

for triple in triples:
    assert all((triple, name) in fixed for name in ("labs", "malloc", "strlen", "strtol")), triple
    assert (triple, "sqrt") in fixed or triple == "avr", triple
for triple in "x86_64-linux-gnu", "x86_64-linux-android", "i686-linux-gnu", "aarch64-apple-macosx", "riscv64":
    assert (triple, "strtold") in fixed and (triple, "fmaxl") in fixed, triple
print(len(triples), "triples;", len(truths), "wrong declarations,", len(found), "found,", len(fixed), "fixed")
