# REQUIRES: older-tools
# RUN: %python %s %S
"""What older tools print is read under `--mlir-version`, and means what it does to them.

Each chunk of the input goes through each tool that reads it, in custom and in generic form. Further arguments are
folders with the tools of other versions, as `21=/opt/mlir/bin`.
"""
import json
import re
import subprocess
import sys
from pathlib import Path

SPLIT = "// -----\n"
inputs = Path(sys.argv[1]) / "Inputs"
tools = {version: f"{{}}-{version}" for version in (15, 16, 19)}
tools |= {int(each[:2]): each[3:] + "/{}" for each in sys.argv[2:]}
faults = []


def run(*command, given):
    return subprocess.run(command, input=given, capture_output=True, text=True, timeout=300)


def ours(version, *command, given):
    return run("mlir-llvm-lsp", *command, f"--mlir-version={version}", "-", given=given)


def errors_by_chunk(version, chunks):
    text = SPLIT.join(chunks)
    errors = [[] for _ in chunks]
    for each in json.loads(ours(version, "check", "--format=json", given=text).stdout)["diagnostics"]:
        if each["severity"] == "error":
            before = text.splitlines(True)[:each["range"]["start"]["line"]]
            errors[before.count(SPLIT)].append(f"{each['code']}: {each['message']}")
    return errors


def printed(version, chunks, *options):
    """Has None for each chunk that the tool refuses."""
    marked = [f"{chunk}llvm.func @chunk_{index}()\n" for index, chunk in enumerate(chunks)]
    output = run(tools[version].format("mlir-opt"), "--split-input-file", *options, given=SPLIT.join(marked)).stdout
    found = {int(mark[1]): part for part in output.split(SPLIT) if (mark := re.search(r"chunk_(\d+)", part))}
    return [found.get(index) for index in range(len(chunks))]


def instructions(ir):
    """Without types of pointers, names, attributes of calls and metadata, which LLVM itself has changed."""
    return [re.sub(r", !\w+ !\d+| #\d+|%\d+", "", line) for line in run("opt", "-S", given=ir).stdout.splitlines()
            if line.startswith("  ") and "#dbg_" not in line]


forms = (inputs / "older-forms.mlir").read_text().split(SPLIT)
lasts = [int(re.match(r"// Last read by (\d+)", form)[1]) for form in forms]
firsts = [int(first[1]) if (first := re.search(r"first by (\d+)", form)) else 15 for form in forms]
read = compared = 0
for version in sorted(tools):
    custom = printed(version, forms, "--mlir-print-debuginfo")
    faults += [f"{version} refuses\n{form}" for form, last, text in zip(forms, lasts, custom)
               if last == version and not text]
    for texts in custom, printed(version, forms, "--mlir-print-op-generic"):
        chosen = [index for index, text in enumerate(texts) if text and firsts[index] <= version <= lasts[index]]
        for index, errors in zip(chosen, errors_by_chunk(version, [texts[index] for index in chosen])):
            text = texts[index]
            read += 1
            if errors:
                faults.append(f"{version}: {errors}\n{text}")
            if errors or "Translated otherwise" in forms[index]:
                continue
            theirs = run(tools[version].format("mlir-translate"), "--mlir-to-llvmir", given=text)
            if theirs.returncode == 0 and (expected := instructions(theirs.stdout)):
                compared += 1
                if (got := instructions(ours(version, "translate", given=text).stdout)) != expected:
                    faults.append(f"{version}: {got} for {expected}\n{text}")

    # What we call an error in a file for this version, its tool refuses, and the other way round.
    chunks = forms + (inputs / "older-refusals.mlir").read_text().split(SPLIT)
    for index, (chunk, text, errors) in enumerate(zip(chunks, printed(version, chunks),
                                                      errors_by_chunk(version, chunks))):
        must_agree = version > lasts[index] if index < len(forms) else version >= 19
        if (errors and text) or (must_agree and not errors and not text):
            faults.append(f"{version} {'takes' if text else 'refuses'}, and we say {errors}\n{chunk}")

print(*faults, f"{read} read, {compared} compared, {len(faults)} faults", sep="\n")
assert read and compared and not faults
