# RUN: %python %s %t
"""Holds `test --update` on random tests against the real tools.

After an update, FileCheck passes, it fails if any one op of the output is changed, and a second update changes nothing.
The same holds once an op of the input is changed, and then the checks of the other functions stay as they are.
Short checks of op names, wherever they stand, go on noticing a change of each op once a stale one is repaired."""

import itertools
import random
import re
import subprocess
import sys

from lit_tests import fresh_folder

SEEDS = range(int(sys.argv[2]) if len(sys.argv) > 2 else 8)
TO_LLVM = "--lower-affine --convert-scf-to-cf --convert-to-llvm --reconcile-unrealized-casts"
PIPELINES = [[f"mlir-opt {TO_LLVM}"], ["mlir-opt --cse"], [f"mlir-opt {TO_LLVM}", "mlir-translate --mlir-to-llvmir"],
             ["mlir-opt --convert-scf-to-cf"]]
OPS = ["addi", "subi", "muli", "xori", "andi"]
WORD = "RU" + "N:"


def random_function(choose, name):
    values = ["%a", "%a1"]
    lines = [f"func.func @{name}(%a: i32, %a1: i32, %n: index) -> i32 {{", f"  // The body of {name}."]
    for step in range(choose.randint(2, 4)):
        x, y, op, result = choose.choice(values), choose.choice(values), choose.choice(OPS), f"%v{step}"
        lines += choose.choice([
            [f"  {result} = arith.{op} {x}, {y} : i32"],
            [f"  %p{step}, %q{step} = arith.mului_extended {x}, {y} : i32",
             f"  {result} = arith.{op} %p{step}, %q{step} : i32"],
            [f"  %i{step} = affine.apply affine_map<()[s0] -> (s0 * {choose.randint(2, 4)} + 1)>()[%n]",
             f"  %j{step} = arith.index_cast %i{step} : index to i32", f"  {result} = arith.{op} %j{step}, {x} : i32"],
            [f"  %r{step}:2 = scf.for %i = %n to %n step %n iter_args(%s = {x}, %u = {y}) -> (i32, i32) {{",
             f"    %w = arith.{op} %s, %u : i32", "    scf.yield %w, %s : i32, i32", "  }",
             f"  {result} = arith.{op} %r{step}#1, %r{step}#0 : i32"],
        ])
        values.append(result)
    return "\n".join([*lines, f"  return {values[-1]} : i32", "}", ""])


def output_of(commands, text):
    for command in commands:
        text = subprocess.run(command.split(), input=text, capture_output=True, text=True, check=True).stdout
    return text


def mutants(output, choose):
    """Yields the output with each op in turn renamed, removed, doubled or given another operand."""
    lines = output.split("\n")
    for index, line in enumerate(lines):
        op = re.match(r" +(%\S+( %\S+)* = )?([a-z][\w.]+)", line)
        if not op:
            continue
        changes = [[line[:op.end()] + "x" + line[op.end():]], []]
        # A block cannot have two branches.
        if op[3] != "br":
            changes.append([line, line])
        if uses := list(re.finditer(r"%\w+", line[op.end():])):
            end = op.end() + choose.choice(uses).end()
            # `%i = ` defines a name, which is not an operand.
            if not line[end:].startswith(" = "):
                changes.append([line[:end] + "0" + line[end:]])
        change = choose.choice(changes[:1] if op[3].endswith(".func") else changes)
        yield change or line, "\n".join([*lines[:index], *change, *lines[index + 1:]])


def update(path):
    ended = subprocess.run(["mlir-llvm-lsp", "test", "--update", path], capture_output=True, text=True)
    assert ended.returncode == 0, ended.stdout + ended.stderr + path.read_text()
    return path.read_text()


def hold(path, commands, options, choose):
    def passes(output):
        return subprocess.run(["FileCheck", *options, path], input=output.encode(), capture_output=True).returncode == 0

    text = update(path)
    output = output_of(commands, text)
    assert passes(output), text
    for change, mutant in mutants(output, choose):
        assert not passes(mutant), f"{change} passes:\n{text}"
    assert update(path) == text, text
    return text


folder = fresh_folder(sys.argv[1])
for seed in SEEDS:
    choose = random.Random(seed)
    commands = list(PIPELINES[seed % len(PIPELINES)])
    is_split = len(commands) == 1 and choose.random() < 0.5
    commands[0] += " --split-input-file" * is_split
    options = choose.choice([[], ["--enable-var-scope"], ["--enable-var-scope"], ["--match-full-lines"]])
    functions = [random_function(choose, name) for name in ("f1", "f")]
    path = folder / f"{seed}.mlir"
    path.write_text(f"// {WORD} cat %s | {' | '.join(commands)} | FileCheck {' '.join(options)} %s\n\n"
                    + ("\n// -----\n\n" if is_split else "\n").join(functions))
    first = hold(path, commands, options, choose)

    head, last = first.split("func.func @f(%a:")
    old = choose.choice(list(re.finditer(rf"(%\w+) = arith\.({'|'.join(OPS)}) (.*)", last)))
    new = choose.choice([f"{old[1]} = arith.shli {old[3]}",
                         f"%new = arith.ori {old[3]}\n  {old[1]} = arith.{old[2]} %new, %a : i32"])
    path.write_text(f"{head}func.func @f(%a:{last[:old.start()]}{new}{last[old.end():]}")
    second = hold(path, commands, options, choose)
    assert second.startswith(first[:first.index("// The body of f1.")]), second
    assert second.count("// The body of") == 2, second
    lost = [line for line in first.split("\n") if "CHECK" in line and line not in second.split("\n")]
    assert len(lost) <= 2, (lost, second)


# No op occurs twice, so no check can match for another. Several names differ in one letter.
LOWERED = {"addi": "add", "andi": "and", "subi": "sub", "muli": "mul", "xori": "xor", "shli": "shl", "divsi": "sdiv",
           "divui": "udiv", "remsi": "srem", "remui": "urem"}


def short_test(choose, place, has_labels, gap):
    """Returns a test of three functions with one stale check, and the ops of those that have checks."""
    ops = choose.sample(sorted(LOWERED), 7)
    checked = choose.choice([2, 3])
    stale = choose.randrange(2 * checked)
    blocks, lines = [], []
    for index in range(3):
        checks = [f"// CHECK: llvm.{LOWERED[ops[-1 if at == stale else at]]}" for at in (2 * index, 2 * index + 1)]
        code = [f"  %v{at} = arith.{ops[at]} %a, %b : i32" for at in (2 * index, 2 * index + 1)]
        label = [f"// CHECK-LABEL: func @f{index}"] * has_labels
        if index >= checked:
            label, checks = [], []
        elif place == "inside":
            code, checks = [checks[0], code[0], checks[1], code[1]], []
        function = [f"func.func @f{index}(%a: i32, %b: i32) {{", *code, "  return", "}"]
        blocks += label + checks
        lines += {"below": function + label + checks, "top": function,
                  "bottom": function}.get(place, label + checks + function) + gap
    lines = {"top": blocks + lines, "bottom": lines + blocks}.get(place, lines)
    return "\n".join([f"// {WORD} mlir-opt %s --convert-to-llvm | FileCheck %s", *lines, ""]), ops[:2 * checked]


for seed, place, has_labels in itertools.product(SEEDS[:len(SEEDS) // 4], ["above", "inside", "below", "top", "bottom"],
                                                 [False, True]):
    choose = random.Random(f"{seed} {place} {has_labels}")
    before, ops = short_test(choose, place, has_labels, gap=[""] * (seed % 2))
    path = folder / f"{seed}-{place}-{has_labels}.mlir"
    path.write_text(before)
    text = update(path)
    output = output_of(["mlir-opt --convert-to-llvm"], text)
    for op in ops:
        mutant = output.replace(f"llvm.{LOWERED[op]} ", "llvm.other ")
        ended = subprocess.run(["FileCheck", path], input=mutant, capture_output=True, text=True)
        assert ended.returncode == 1, f"{op} is not checked:\n{before}\n{text}"
    assert len(set(before.split("\n")) - set(text.split("\n"))) == 1, before + text
    assert "@f2(" in "".join(re.findall("CHECK-LABEL.*", text)) or len(ops) == 6, text
