# RUN: rm -rf %t && mkdir %t && %python %s %t
"""Random modules and their mutations are alike if and only if mlir-opt's generic prints of them are equal, however
each is spelt. mlir-opt reads each side of a difference as the module that it stands for."""

import json
import random
import re
import subprocess
import sys
from pathlib import Path

folder = Path(sys.argv[1])
SPLIT = "\n// -----\n"
ALIASES = """#root = #llvm.tbaa_root<id = "r">
#int = #llvm.tbaa_type_desc<id = "int", members = {<#root, 0>}>
#long = #llvm.tbaa_type_desc<id = "long", members = {<#root, 0>}>
#tag0 = #llvm.tbaa_tag<base_type = #int, access_type = #int, offset = 0>
#tag1 = #llvm.tbaa_tag<base_type = #long, access_type = #long, offset = 0>
#group0 = #llvm.access_group<id = distinct[0]<>>
#group1 = #llvm.access_group<id = distinct[1]<>>
#kind0 = #gpu.block<x>
#kind1 = #gpu.thread<x>
#map0 = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> (d0 + 1)>
"""


def module(seed, changed=None):
    """Returns the text and the number of choices in it. The choice `changed` falls otherwise."""
    draw, count, names = random.Random(seed), 0, 0

    def pick(options):
        nonlocal count
        count += 1
        return options[(draw.randrange(1000) + (count == changed)) % len(options)]

    def block(values, depth):
        nonlocal names
        lines, values = [], list(values)
        for _ in range(draw.randint(1, 4)):
            names += 1
            name, kind = f"%v{names}", draw.randrange(4 if depth < 2 else 3)
            if kind == 3:
                inner = block([*values, name], depth + 1)[0]
                lines += [f"scf.for {name} = %a to {pick(values)} step %b : i32 {{", *inner, "}"]
                continue
            if kind == 0:
                lines.append(f"{name} = llvm.load %p {{tbaa = [#tag{pick('01')}], "
                             f"access_groups = [#group{pick('01')}]}} : !llvm.ptr -> i32")
            else:
                lines.append(f"{name} = llvm.{pick(['add', 'sub'])} {pick(values)}, {pick(values)} "
                             f"{{k = #{draw.choice(['kind', 'map'])}{pick('01')}}} : i32")
            values.append(name)
        return lines, values

    text = ALIASES
    for function in "fg":
        lines, values = block(["%a", "%b"], 0)
        text += "\n".join([f"func.func @{function}(%a: i32, %b: i32, %p: !llvm.ptr) -> i32 {{",
                           "%first = llvm.load %p {access_groups = [#group0]} : !llvm.ptr -> i32", "cf.br ^work",
                           "^end:", f"return {pick(values)} : i32", "^work:", *lines, "cf.br ^end", "}\n"])
    return text, count


def printed(texts, *options):
    done = subprocess.run(["mlir-opt", "--split-input-file", *options], input=SPLIT.join(texts), capture_output=True,
                          text=True)
    assert done.returncode == 0, done.stderr
    return [each.strip() + "\n" for each in done.stdout.split(SPLIT)]


def meanings(texts):
    return printed(texts, "--mlir-print-op-generic", "--mlir-print-local-scope")


def renamed(text, draw):
    names, numbers = {}, draw.sample(range(9), 9)
    text = re.sub(r"[%^]\w+|#\w+(?![\w.<])",
                  lambda name: names.setdefault(name[0], f"{name[0][0]}n{draw.randrange(99)}_{len(names)}"), text)
    return re.sub(r"distinct\[(\d)", lambda number: f"distinct[{numbers[int(number[1])]}", text)


draw = random.Random(1)
sources = []
for seed in range(60):
    text, choices = module(seed)
    sources += [text, module(seed, draw.randint(1, choices) if seed % 3 else None)[0]]
lowered = printed(sources[:40:2], "--convert-scf-to-cf", "--cse")
sources += [text for pair in zip(sources[:40:2], lowered) for text in pair]
sources += [module(seed)[0] for seed in range(20)]

truths = meanings(sources)
spellings = zip(printed(sources), printed(sources, "--mlir-print-local-scope"),
                printed(sources, "--mlir-print-debuginfo"))
texts = [draw.choice([*each, *(renamed(text, draw) for text in each)]) for each in spellings]
log = folder / "log.mlir"
log.write_text("".join(f"// -----// IR Dump After P (p) //----- //\n{text}\n" for text in texts))


def passes(*options):
    return subprocess.run(["mlir-llvm-lsp", "passes", log, *options], capture_output=True, text=True, check=True).stdout


dumps = json.loads(passes("--format=json"))["dumps"]
expected = [True] + [before != after for before, after in zip(truths, truths[1:])]
for dump, is_changed in zip(dumps, expected, strict=True):
    assert dump["changed"] == is_changed, texts[dump["number"] - 2:dump["number"]]
assert 20 <= expected[1:120:2].count(False) <= 30

numbers = [number for number in range(2, len(texts) + 1, 2) if expected[number - 1]]
changes = [json.loads(passes("--format=json", f"--diff={number}")) for number in numbers]
for side, back in ("before", 2), ("after", 1):
    for number, change, meaning in zip(numbers, changes, meanings(change[side] for change in changes), strict=True):
        assert meaning == truths[number - back], (side, change[side], texts[number - back])
assert not any(change["isSame"] for change in changes)
