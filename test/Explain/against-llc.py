# RUN: %python %s
"""Stack, spills and scalarisation in random functions, against the assembly that `opt` and `llc` make of them."""
import ast
import json
import random
import re
import subprocess
import sys
from collections import Counter

SEEDS = int(sys.argv[1]) if len(sys.argv) > 1 else 1
TARGETS = [("x86_64-unknown-linux-gnu", cpu) for cpu in ("x86-64", "haswell", "skylake-avx512")]
TARGETS.append(("aarch64-unknown-linux-gnu", "neoverse-n1"))


def run(text, *command):
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout


def both_accounts(triple, cpu, functions):
    """Returns what `explain` says, and each function's assembly."""
    text = f'module attributes {{llvm.target_triple = "{triple}"}} {{\n{"".join(functions)}}}\n'
    text = text.replace("ATTRIBUTES", f'attributes {{target_cpu = "{cpu}"}}')
    ir = run(run(text, "mlir-translate", "--mlir-to-llvmir"), "opt", "-O2", "-S")
    assembly = run(ir, "llc", "-O2", "--stack-size-section")
    said = json.loads(run(text, "mlir-llvm-lsp", "explain", "--format=json", "-"))
    return said, dict(re.findall(r"Begin function (\S+)\n(.*?)End function", assembly, re.S))


def remarks_of(said, name, by):
    return [each["message"] for each in said["remarks"] if each["function"] == name and each["pass"] == by]


def pressure(name, rng):
    """Keeps many values live across a call, maybe in a loop, within up to two OpenMP regions."""
    kind = rng.choice(["i64", "f64", "vector<4xf32>"])
    count, depth = rng.randrange(1, 24), rng.randrange(3)
    body = f"%n = llvm.mlir.constant({rng.randrange(1, 3000)} : i64) : i64\n"
    body += "%slot = llvm.alloca %n x i32 : (i64) -> !llvm.ptr\n"
    loops = rng.random() < 0.5
    body += "llvm.br ^loop\n^loop:\n" * loops
    body += "".join(f"%v{n} = llvm.load volatile %p : !llvm.ptr -> {kind}\n" for n in range(count))
    body += "%again = llvm.call @use(%slot) : (!llvm.ptr) -> i1\n"
    body += "".join(f"llvm.store volatile %v{n}, %p : {kind}, !llvm.ptr\n" for n in range(count))
    body += "llvm.cond_br %again, ^loop, ^done\n^done:\n" * loops
    body = "omp.parallel {\n" * depth + body + "omp.terminator\n}\n" * depth
    return f"llvm.func @{name}(%p: !llvm.ptr) ATTRIBUTES {{\n{body}llvm.return\n}}\n"


def check_resources(triple, cpu, rng, seen):
    functions = [pressure(f"f{n}", rng) for n in range(8)]
    said, assembly = both_accounts(triple, cpu, ["llvm.func @use(!llvm.ptr) -> i1\n", *functions])
    assert sorted(each["name"] for each in said["functions"]) == sorted(assembly), said["functions"]
    for function in said["functions"]:
        name = function["name"]
        code, size = assembly[name].split(".stack_sizes")
        assert function.get("from") == (name.split(".")[0] if "." in name else None), function
        encoded = re.search(r'\.byte\s+(\d+)|\.ascii\s+(".*")', size)
        digits = [int(encoded[1])] if encoded[1] else ast.literal_eval("b" + encoded[2])
        assert function["stackBytes"] == sum((each & 127) << 7 * n for n, each in enumerate(digits)), (function, code)

        # AArch64 marks the saving of the caller's registers as spills too.
        own = [line for line in code.splitlines()
               if not re.match(r"\s*(st|ld)[rp]\s+(x19|x2\d|x30|d[89]|d1[0-5]),", line)]
        spills, reloads = (sum(line.endswith(word) for line in own) for word in ("Spill", "Reload"))
        assert function["spills"] == spills, (function, code)
        messages = remarks_of(said, name, "regalloc")
        counts = [tuple(map(int, re.findall(r"\d+", each))) for each in messages]
        assert counts[:1] == [(spills, reloads)] * (spills > 0), (messages, code)
        assert all(each[0] <= spills for each in counts), messages
        seen.update(spilt=spills > 0, outlined="from" in function, loop=any("loop" in each for each in messages))


# Each has its text, its elements' types, and the scalar instructions that do it on x86 and on AArch64.
INTEGERS, FLOATS = ["i32", "i64"], ["f32", "f64"]
LOAD = r"v?mov(ss|sd|[lh]p[sd]|[dlq])\s+\d*\(%r|v?(insertps|pinsr[dq])\s+\$\d, \d*\(%r|ldr\s+[sdwx]|ld1\s.*\}\["
OPS = [
    ("llvm.add %a, %b : V", INTEGERS, r"add[lq]\s|add\s+[wx]"),
    ("llvm.mul %a, %b : V", INTEGERS, r"imul[lq]\s|mul\s+[wx]"),
    ("llvm.sdiv %a, %b : V", INTEGERS, r"idiv[lq]\s|sdiv\s+[wx]"),
    ("llvm.urem %a, %b : V", INTEGERS, r"div[lq]\s|udiv\s+[wx]"),
    ("llvm.shl %a, %b : V", INTEGERS, r"shlx?[lq]\s|lsl\s+[wx]"),
    ("llvm.fdiv %a, %b : V", FLOATS, r"v?divs[sd]\s|fdiv\s+[sd]"),
    ("llvm.frem %a, %b : V", FLOATS, None),
    ("llvm.intr.exp(%a) : (V) -> V", FLOATS, None),
    ("llvm.intr.floor(%a) : (V) -> V", FLOATS, r"v?rounds[sd]\s|frintm\s+[sd]"),
    ("llvm.intr.fma(%a, %b, %b) : (V, V, V) -> V", FLOATS, r"vfmadd\d+s[sd]\s|fmadd\s+[sd]"),
    ("llvm.intr.masked.load %p, %m, %a {alignment = 4 : i32} : (!llvm.ptr, M, V) -> V", INTEGERS + FLOATS, LOAD),
]


def check_vectors(triple, cpu, rng, seen):
    cases = [(op, rng.choice(types), rng.choice([4, 8]), scalar, is_returned)
             for op, types, scalar in OPS for is_returned in (False, False, True)]
    functions = []
    for n, (op, element, count, _, is_returned) in enumerate(cases):
        # Every target has the second op for vectors, so nothing must be said of it.
        body = f"%r = {op}\n%s = llvm.{'xor' if element in INTEGERS else 'fsub'} %r, %c : V\n"
        body += "llvm.return %s : V\n" if is_returned else "llvm.store %s, %p : V, !llvm.ptr\nllvm.return\n"
        text = f"(%p: !llvm.ptr, %m: M, %a: V, %b: V, %c: V) {'-> V' * is_returned} @ {{\n{body}}}\n"
        text = text.replace("V", f"vector<{count}x{element}>").replace("M", f"vector<{count}xi1>")
        functions.append(f"llvm.func @f{n}" + text.replace("@", "ATTRIBUTES"))
    said, assembly = both_accounts(triple, cpu, functions)
    for n, (op, element, count, scalar, _) in enumerate(cases):
        code, messages = assembly[f"f{n}"], remarks_of(said, f"f{n}", "codegen")
        context = cpu, functions[n], messages, code
        assert not any(each.startswith(("'xor'", "'fsub'")) for each in messages), context
        calls = Counter(re.findall(r"^\s+(?:callq|bl)\s+(\w+)", code, re.M))
        told = {callee: int(number) for number, callee in re.findall(r"(\d+) calls? to '(\w+)'", " ".join(messages))}
        assert told == calls, context
        is_scalar = not calls and sum(bool(re.match(scalar, line.strip())) for line in code.splitlines()) >= count
        is_told = any("scalarised" in each for each in messages)
        assert is_told == is_scalar, context
        seen.update(calls=bool(calls), scalar=is_scalar, vector=not messages)


seen = Counter()
for seed in range(SEEDS):
    rng = random.Random(seed)
    for triple, cpu in TARGETS:
        check_resources(triple, cpu, rng, seen)
        check_vectors(triple, cpu, rng, seen)
print(dict(seen))
assert len(+seen) == 6, seen
