# RUN: rm -rf %t && mkdir %t && %python %s %t 40
"""random-pipelines.py FOLDER COUNT: the passes that a log's changes are given to, against the same passes run one at a
time. The pipeline, its nesting and the way in which it is printed are drawn at random."""

import json
import random
import subprocess
import sys
from pathlib import Path

folder, count = Path(sys.argv[1]), int(sys.argv[2])
# Each piece of code gives some pass something to do.
PIECES = [
    "%a{n} = arith.muli {x}, {x} : i32\n%b{n} = arith.muli {x}, {x} : i32\n%v{n} = arith.divsi %a{n}, %b{n} : i32",
    "%z{n} = arith.constant 0 : i32\n%v{n} = arith.addi {x}, %z{n} : i32",
    "%m{n} = memref.alloca() : memref<i32>\nmemref.store {x}, %m{n}[] : memref<i32>\n"
    "%v{n} = memref.load %m{n}[] : memref<i32>",
    "%v{n} = math.ctpop {x} : i32",
    "%i{n} = arith.index_cast {x} : i32 to index\n%j{n} = affine.apply affine_map<(d) -> (d * 1{n})>(%i{n})\n"
    "%v{n} = arith.index_cast %j{n} : index to i32",
    "%c{n} = arith.constant dense<[1, 2, 3, 4{n}]> : vector<4xi32>\n"
    "%v{n} = vector.reduction <add>, %c{n}, {x} : vector<4xi32> into i32",
]
CALL = "%v{n} = func.call @callee({x}) : (i32) -> i32"
ANYWHERE = ["cse", "canonicalize", "mem2reg", "sccp", "convert-math-to-llvm", "lower-affine"]
NESTINGS = ["{}", "func.func({})", "func.func({})", "gpu.module({})", "gpu.module(func.func({}))",
            "builtin.module({})", "builtin.module(func.func({}))"]
# This pass has nothing to do. With it at both ends, the first and the last state are in every log.
BRACKET = "llvm-add-comdats"


def function(draw, head, pieces):
    body = [piece.format(n=n + 1, x=f"%v{n}") for n, piece in enumerate(pieces + draw.sample(PIECES, 3))]
    return f"func.func {head}(%v0: i32) -> i32 {{\n" + "\n".join(body) + f"\nreturn %v{len(body)} : i32\n}}\n"


def program(draw, has_namesakes):
    names = iter(["@f"] * 3 if has_namesakes else ["@ka", "@kb", "@ki"])
    first = function(draw, next(names), [])
    second = first if has_namesakes and draw.random() < 0.5 else function(draw, next(names), [])
    return (function(draw, "@g", [CALL]) + function(draw, "private @callee", []) + function(draw, "@f", [])
            + function(draw, "private @unused", []) + f"gpu.module @b {{\n{first}}}\ngpu.module @a {{\n{second}}}\n"
            + f"module {draw.choice(['@inner', ''])} {{\n{function(draw, next(names), [])}}}\n")


def opt(text, pipeline, *options):
    command = ["mlir-opt", f"--pass-pipeline=builtin.module({pipeline})", *options]
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True)


def ask(*arguments):
    done = subprocess.run(["mlir-llvm-lsp", *map(str, arguments), "--format=json"], capture_output=True, text=True)
    assert done.returncode == 0, done
    return json.loads(done.stdout)


def printing(draw, tree):
    options = draw.choice([["after-all"], ["after-all"], ["before-all"], ["before-all", "after-all"]])
    options += draw.choice([[], [], ["module-scope"]]) + draw.choice([[], [], [f"tree-dir={tree}"]])
    options = [f"--mlir-print-ir-{option}" for option in options]
    if "--mlir-print-ir-module-scope" in options or draw.random() < 0.5:
        options.append("--mlir-disable-threading")
    return options + draw.choice([[], [], ["--mlir-elide-elementsattrs-if-larger=2"], ["--mlir-print-op-generic"],
                                  ["--mlir-print-debuginfo"], ["--mlir-print-debuginfo", "--mlir-pretty-debuginfo"]])


def try_seed(seed):
    draw = random.Random(seed)
    has_namesakes = draw.random() < 0.4
    source = opt(program(draw, has_namesakes), "").stdout
    passes = draw.sample(ANYWHERE, 5)
    groups = [(draw.choice(NESTINGS), group) for group in (passes[:2], passes[2:4], passes[4:])]
    for whole in draw.sample(["symbol-dce", "inline"], draw.randrange(3)):
        groups.insert(draw.randrange(len(groups) + 1), ("{}", [whole]))

    state, busy = source, set()
    for nesting, group in groups:
        for each in group:
            earlier, state = state, opt(state, nesting.format(each)).stdout
            busy |= {each} if state != earlier else set()
    has_inliner = ("{}", ["inline"]) in groups

    log = folder / f"{seed}.log"
    options = printing(draw, log)
    pipeline = ",".join([BRACKET, *(nesting.format(",".join(group)) for nesting, group in groups), BRACKET])
    printed = opt(source, pipeline, *options).stderr
    if not log.exists():
        log.write_text(printed)
    context = seed, pipeline, options

    changes = [dump for dump in ask("passes", log)["dumps"][1:] if dump["changed"]]
    named = {suspect for dump in changes for suspect in dump["suspects"]}
    assert busy <= named, (context, busy, named)
    # The inliner runs the canonicalizer, whose work then counts as the inliner's too.
    busy |= {"canonicalize"} if has_inliner else set()
    for dump in changes:
        assert busy & set(dump["suspects"]), (context, busy, dump)
        assert has_inliner or (has_namesakes and log.is_file()) or busy >= set(dump["suspects"]), (context, busy, dump)
    # Only the inliner removes the call.
    for dump in ask("passes", log, "--find=call" + ('"(' if "--mlir-print-op-generic" in options else " @"))["dumps"]:
        assert dump["number"] == 1 or "inline" in dump["suspects"], (context, dump)
    if seed % 4 == 0:
        assert [d for d in ask("check", log)["diagnostics"] if d["severity"] == "error"] == [], context


for seed in range(count):
    try_seed(seed)
