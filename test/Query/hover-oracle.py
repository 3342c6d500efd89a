# RUN: %python %s %S/../Inputs/triton-matmul.mlir.xz
"""Every hover's instructions are lines of `translate`, in generated functions and in a kernel that Triton made."""
import lzma
import random
import re
import subprocess
import sys
from collections import Counter

from lsp import Client

UPSTREAM = ["mlir-translate", "--mlir-to-llvmir"]
# It lowers `scf` first.
OURS = ["mlir-llvm-lsp", "translate", "-"]
OP = re.compile(r" +(?:%\S+ = )?(\w+\.[\w.]+)")
SINK = re.compile(r"  llvm\.call @sink\(%tag(\d+), ")


class Generator:
    """Writes a function that passes each value to `@sink` beside a number, by which the IR shows what it became."""

    def __init__(self, seed, has_regions):
        self.draw, self.has_regions = random.Random(seed), has_regions
        self.lines, self.count = [], 0

    def number(self):
        self.count += 1
        return self.count

    def ops(self, values, count, depth):
        values = list(values)
        for _ in range(count):
            # Regions side by side use the same names, for constants in one and for variables in the other.
            name, (a, b) = f"%v{len(values)}", self.draw.choices(values[-4:] + values[:1], k=2)
            kind = self.draw.randrange(10)
            if kind == 0 and self.has_regions and depth < 2:
                self.lines.append("  scf.if %c {")
                self.ops(values, 4, depth + 1)
                self.lines += ["  }", f"  scf.for {name} = %x to %y step %y : i32 {{"]
                self.ops([*values, name], 4, depth + 1)
                self.lines.append("  }")
                continue
            if kind == 1 and depth == 0:
                label = f"^bb{self.number()}"
                self.lines += [f"  llvm.cond_br %c, {label}({a} : i32), {label}x", f"{label}x:",
                               f"  llvm.br {label}({b} : i32)", f"{label}({name}: i32):"]
            elif kind < 5:
                self.lines.append(f"  {name} = llvm.mlir.constant({self.draw.randrange(99)} : i32) : i32")
            else:
                between = self.draw.choice([" ", " ", "\n      "])
                self.lines.append(f"  {name} = llvm.{self.draw.choice(['add', 'mul', 'xor'])} {a},{between}{b} : i32")
            values.append(name)
            tag = self.number()
            self.lines += [f"  %tag{tag} = llvm.mlir.constant({tag} : i32) : i32",
                           f"  llvm.call @sink(%tag{tag}, {self.draw.choice(values[-3:])}) : (i32, i32) -> ()"]

    def function(self, size):
        self.ops(["%x", "%y"], size, 0)
        return "\n".join(["llvm.func @sink(i32, i32)", "llvm.func @f(%x: i32, %y: i32, %c: i1) {", *self.lines,
                          "  llvm.return", "}", ""])


def instructions_of(text, translator):
    """With attribute groups spelt out, as a hover has them."""
    ir = subprocess.run(translator, input=text, capture_output=True, text=True, check=True).stdout
    groups = dict(re.findall(r"^attributes (#\d+) = \{ (.*) \}$", ir, re.M))
    return [re.sub(r"#\d+(?=$|, !)", lambda found: groups[found[0]], line.strip())
            for line in ir.splitlines() if line.startswith("  ")]


def ir_at(document, line, column):
    """The lines of LLVM IR in a hover, and whether they are said to be an op's own instructions."""
    hover = document.ask("textDocument/hover", position={"line": line, "character": column})["contents"]["value"]
    hover = hover.partition("\n---\n")[0]
    block = re.search(r"```llvm\n(.*?)\n```", hover, re.S)
    return [each.strip() for each in block[1].split("\n")] if block else [], "No instruction" not in hover


def check(document, translator):
    truth = instructions_of(document.text, translator)
    known = set(truth)
    by_result = {line.split(" = ")[0]: line for line in truth}
    operands = dict(re.findall(r"call void @sink\(i32 (\d+), i32 (\S+)\)", "\n".join(truth)))
    shown, folded = [], 0
    for number, line in enumerate(document.text.split("\n")):
        if (op := OP.match(line)) and op[1] not in ("llvm.func", "llvm.mlir.global"):
            lines, is_own = ir_at(document, number, op.start(1))
            folded += not is_own and not op[1].startswith("llvm.mlir.")
            for each in lines if is_own else []:
                if each.endswith(" …"):
                    start, each = each[:-2], by_result[each.split(" = ")[0]]
                    assert each.startswith(start), (line, start)
                assert each in known, (line, each)
                shown.append(each)
        if sink := SINK.match(line):
            operand = operands[sink[1]]
            assert lines == [f"call void @sink(i32 {sink[1]}, i32 {operand})"], (line, lines)
            assert ir_at(document, number, sink.end())[0] == [by_result.get(operand, f"i32 {operand}")], line
    if translator == UPSTREAM:
        assert Counter(shown) == Counter(each for each in truth if " = phi " not in each)
    return folded


with Client() as client:
    for seed, size, has_regions in (1, 20, False), (2, 20, True), (3, 450, False), (4, 250, True):
        document = client.open(Generator(seed, has_regions).function(size), f"file:///{seed}.mlir")
        assert size == 20 or len(document.text) > 64 << 10
        translator = OURS if has_regions else UPSTREAM
        assert check(document, translator) > 0 or size == 20
        # One edit changes what is folded, and the numbers of all that follows.
        constant = re.search(r"%v\d+ = (llvm\.mlir\.constant.*)", document.text)
        document.edit(*constant.span(1), "llvm.sub %x, %y : i32")
        check(document, translator)

    assert check(client.open(lzma.open(sys.argv[1], "rt").read()), UPSTREAM) > 0
