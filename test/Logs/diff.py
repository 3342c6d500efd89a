# RUN: rm -rf %t && mkdir %t && %python %s %t
"""`diff`, `mlirLlvm/compare` and `translate --emit=mlir`, on modules and on what mlir-opt prints."""

import itertools
import json
import random
import re
import subprocess
import sys
from pathlib import Path

from lsp import Client, RequestError

folder = Path(sys.argv[1])


def run(*arguments, status=0, stdin=None):
    done = subprocess.run(["mlir-llvm-lsp", *map(str, arguments)], input=stdin, capture_output=True, text=True)
    assert done.returncode == status, (arguments, done)
    return done.stderr if status == 2 else done.stdout


def save(name, text):
    (folder / name).write_text(text)
    return folder / name


def diff(left, right, *options, status=1):
    return json.loads(run("diff", "--format=json", save("a", left), save("b", right), *options, status=status))


def changed_lines(result):
    return [line[0] + line[1:].strip() for hunk in result["hunks"] for line in hunk["lines"] if line[0] != " "]


def opt(text, *options):
    return subprocess.run(["mlir-opt", *options], input=text, capture_output=True, text=True, check=True)


# Layout, comments, names, aliases and the implicit module are no difference.
WRITTEN = """!pair = !llvm.struct<(i32,
                     !llvm.ptr)>
#place = loc(fused<"loop">["a.c":1:1])
#loop = #llvm.loop_annotation<mustProgress = true, startLoc = #place>
llvm.func @f(%x: i32,   // the key
             %all: !llvm.array<2 x !pair>) -> i32 {
  %sum = llvm.add %x, %x : i32   llvm.switch %sum : i32, ^out [0: ^again, 1: ^out]
^again: llvm.br ^out {loop_annotation = #loop}
^out:
  llvm.return %sum
    : i32 }
"""
for options in [], ["--mlir-print-local-scope"], ["--mlir-print-debuginfo"]:
    printed = opt(WRITTEN, *options).stdout
    assert run("diff", save("a", WRITTEN), "-", stdin=printed) == ""
    for pair in (WRITTEN, printed), (printed, WRITTEN):
        result = diff(pair[0], pair[1].replace("llvm.add", "llvm.mul").replace("= true", "= false"))
        assert not result["isSame"] and result["dump"] is None and result["functions"] == []
        assert "llvm.add" in opt(result["before"]).stdout and "llvm.mul" in opt(result["after"]).stdout
assert changed_lines(diff(WRITTEN, printed.replace("llvm.add", "llvm.mul"))) == [
    "-%sum = llvm.add %x, %x : i32", "+%sum = llvm.mul %x, %x : i32"]
opt(printed, "--emit-bytecode", "-o", str(folder / "module.mlirbc"))
assert run("diff", folder / "module.mlirbc", save("a", WRITTEN)) == ""
chunks = "llvm.func @f()\n// -----\nllvm.func @f(i32)\n"
assert diff(chunks, opt(chunks, "--split-input-file").stdout, status=0)["hunks"] == []
assert "neither MLIR nor" in run("diff", folder / "a", save("binary", "\x7fELF\0"), status=2)
assert "missing" in run("diff", folder / "a", folder / "missing", status=2)
assert "stdin" in run("diff", "-", "-", status=2)

# With a target, the kinds of instruction follow.
COPY = """llvm.func @same() {{ llvm.return }}
llvm.func @copy(%from: !llvm.ptr, %to: !llvm.ptr) {{
{}  llvm.return
}}
"""


def copy(count, kind):
    return COPY.format("".join(
        f"  %a{n} = llvm.getelementptr %from[{n}] : (!llvm.ptr) -> !llvm.ptr, {kind}\n"
        f"  %v{n} = llvm.load volatile %a{n} : !llvm.ptr -> {kind}\n"
        f"  llvm.store volatile %v{n}, %to : {kind}, !llvm.ptr\n" for n in range(count)))


wide, narrow = copy(2, "vector<8xf32>"), copy(16, "f32")
AVX = ["--triple=x86_64-linux-gnu", "--cpu=haswell"]
for options, vectors in (AVX, 2), (["--triple=aarch64-linux-gnu"], 4), (["--triple=nvptx64-nvidia-cuda"], 4):
    [function] = diff(wide, narrow, *options)["functions"]
    loads = [[function[side]["instructions"][kind] for kind in ("vectorLoads", "scalarLoads")]
             for side in ("before", "after")]
    # PTX also loads each of the two parameters.
    extra = 2 * ("nvptx" in options[0])
    assert function["name"] == "copy" and loads == [[vectors, extra], [0, 16 + extra]], (options, function)
LOADS = "vector loads 2 to 0, scalar loads 0 to 16"
assert LOADS in run("diff", folder / "a", folder / "b", *AVX, status=1).splitlines()[-1]

# Two logs diverge at the first pass after which mlir-opt, run up to there, gives different modules.
PASSES = ["cse", "symbol-dce", "sccp", "convert-scf-to-cf", "convert-math-to-llvm", "loop-invariant-code-motion"]
SOURCE = "func.func private @unused()\n" + "".join(f"""func.func @f{n}(%x: f32, %n: index, %m: memref<f32>) -> f32 {{
  %one = arith.constant 1 : index
  %two = arith.addi %one, %one : index
  %a = math.absf %x : f32
  %b = math.absf %x : f32
  scf.for %i = %one to %n step %two {{
    %c = arith.mulf %a, %b : f32
    memref.store %c, %m[] : memref<f32>
  }}
  return %b : f32
}}
""" for n in range(3))


def pipeline(passes):
    return f"--pass-pipeline=builtin.module({','.join(passes)})"


def log_of(passes, source=SOURCE, when="after", scope=()):
    return opt(source, pipeline(passes), f"--mlir-print-ir-{when}-all", "--mlir-disable-threading", *scope).stderr


def module_after(passes):
    return opt(SOURCE, pipeline(passes)).stdout


IDLE = "strip-debuginfo"
draw = random.Random(1)
for _ in range(12):
    common = [IDLE, *draw.sample(PASSES, 3), IDLE]
    at, extra = draw.randint(1, 4), draw.choice(PASSES)
    # Of two runs in a row, the second is the added one. It need not be idle.
    at += common[at] == extra
    longer = common[:at] + [extra] + common[at:]
    is_idle = module_after(common[:at]) == module_after(longer[:at + 1])
    logs = [log_of(each, when=when) for when in [draw.choice(["before", "after"])] for each in (common, longer)]
    if is_idle:
        assert diff(*logs, status=0)["dump"] is None
        continue
    for pair, sides in (logs, ("before", "after")), (logs[::-1], ("after", "before")):
        result = diff(*pair)
        # A pass that runs sooner in one log has swapped places with another, and each is then the odd one out.
        passes, side = (common, sides[0]) if extra in common[at:] and result["pass"] != extra else (longer, sides[1])
        assert result["pass"] == passes[at], (common, longer, result["title"])
        assert opt(result[side]).stdout == module_after(passes[:at + 1])
        assert result["endsAlike"] == (module_after(common) == module_after(longer))


def nest(passes):
    return [f"func.func({','.join(passes)})"]


# Passes on functions leave the same code as on the module, wherever their dumps show it.
ON_FUNCTIONS = ["cse", "sccp", "loop-invariant-code-motion", "convert-scf-to-cf"]
for when, scope in itertools.product(["before", "after"], [[], ["--mlir-print-ir-module-scope"]]):
    passes = draw.sample(ON_FUNCTIONS[:3], 3) + ON_FUNCTIONS[3:]
    for count in 2, 3:
        assert module_after(passes[:count]) != module_after(passes[:count + 1])
        longer = log_of([IDLE, *nest(passes[:count + 1]), IDLE], when=when, scope=scope)
        assert diff(longer, log_of([IDLE, *passes[:count + 1], IDLE], when=when, scope=scope), status=0)["isSame"]
        for shorter in nest(passes[:count]), passes[:count]:
            logs = longer, log_of([IDLE, *shorter, IDLE], when=when, scope=scope)
            for pair in logs, logs[::-1]:
                result = diff(*pair)
                assert result["pass"] == passes[count], (when, scope, passes, shorter, result["title"])
                assert re.findall(r"@\w+", result["title"]) in ([], ["@f0"]), result["title"]
# The first dump of the module shows no pass's work, so the pass that both logs ran is not blamed.
result = diff(*(log_of([*nest(each), IDLE], when="before") for each in (["cse", "sccp"], ["cse"])))
assert result["title"].startswith(f"The logs already differ before {IDLE}"), result["title"]
assert "same options" in run("diff", save("a", log_of(["cse"])), save("b", log_of(["cse"], when="before")), status=2)

# Functions of one name, in several modules, are told apart by the dumps that follow.
TWINS = "".join(f"module @{name} {{\n{SOURCE.replace('mulf', op)}}}\n" for name, op in (("a", "mulf"), ("b", "addf")))
twins = [log_of([IDLE, f"builtin.module({nest(each)[0]})", IDLE], TWINS) for each in (["cse"], ["cse", "sccp"])]
parts = re.split("(?=// -----// )", twins[0])[1:]
assert diff(twins[0], "".join([parts[0], *parts[-2:0:-1], parts[-1]]), status=0)["isSame"]
assert diff(*twins)["pass"] == "sccp"

NESTED = [IDLE, "func.func(cse,sccp)", "symbol-dce"]
log = log_of(NESTED)
assert diff(log, log_of(["reconcile-unrealized-casts", *NESTED]), status=0)["isSame"]
assert diff(log, log_of([IDLE, "cse", "sccp", "symbol-dce"]), status=0)["isSame"]
ENDED = ["func.func(cse)", "symbol-dce", IDLE]
assert diff(*(log_of([IDLE, *each], when="before") for each in (ENDED, ["func.func(cse,cse)", *ENDED[1:]])), status=0)
assert diff(log, log_of([IDLE, "cse", "symbol-dce"]))["pass"] == "sccp"
result = diff(log, log_of(NESTED, SOURCE.replace("mulf", "addf")))
assert result["dump"] == 1 and result["pass"] is None and "already differ" in result["title"]

# A function that only one input has is no pass's doing, and its dumps may be all that a log holds.
FRAGMENTS = ["func.func(reconcile-unrealized-casts,cse)"]
result = diff(*(log_of(FRAGMENTS, each) for each in (SOURCE[:SOURCE.index("func.func @f2")], SOURCE)))
assert result["pass"] is None and "@f2" in changed_lines(result)[0], result["title"]
assert result["title"] == "The logs end with different code, after cse on @f1 (dump 6) and after cse on @f2 (dump 8)"
parts = re.split("(?=// -----// )", log_of(FRAGMENTS))[1:]
assert diff("".join(parts), "".join(parts[-2:] + parts[:-2]), status=0)["isSame"]
# The first dump before a pass is the input, whichever pass that is.
assert diff(*(log_of([*each, IDLE], when="before") for each in (["cse"], ["sccp"])))["pass"] == "cse and sccp"
# A pass that fails is where the logs part, though it has changed nothing.
whole = log_of([IDLE, "reconcile-unrealized-casts", "cse"])
stopped = whole[:whole.rindex("// -----// ")].replace(" (reconcile", " Failed (reconcile")
result = diff(whole, stopped)
assert result["pass"] == "reconcile-unrealized-casts" and result["title"].endswith("fails in the second"), result

# A dump that a crash has cut short is not what its pass made, and pretty locations are no difference.
assert diff(log, log + whole[:len(whole) // 6], status=0)["isSame"]
pretty = opt(SOURCE, pipeline(NESTED), "--mlir-print-ir-after-all", "--mlir-disable-threading",
             "--mlir-print-debuginfo", "--mlir-pretty-debuginfo").stderr
assert diff(log, pretty, status=0)["isSame"]

# Threads print the functions in any order.
dumps = re.split("(?=// -----// )", log)[1:]
shuffled = [dumps[0], *sorted(dumps[1:-1], key=lambda dump: "SCCP" in dump), dumps[-1]]
assert shuffled != dumps and diff(log, "".join(shuffled), status=0)["isSame"]
# A log that stops is said to end, and the pass that it lacks is not blamed.
for stopped, end in ((dumps[:4], "after cse on @f0 (dump 4)"),
                     ([*dumps[:4], dumps[4][:200]], "after sccp (dump 5, cut short)")):
    result = diff(log, "".join(stopped))
    assert result["title"] == f"The second log ends {end}, without sccp on @f0 (dump 5 of the first log)"
    assert result["pass"] is None and diff("".join(stopped), log)["title"].startswith(f"The first log ends {end}")

number = next(n for n, dump in enumerate(dumps, 1) if "SCCP" in dump and "@f1" in dump)
broken = dumps[number - 1].replace("mulf", "divf")
for order in shuffled, dumps:
    faulty = "".join(order).replace(dumps[number - 1], broken)
    result = diff(log, faulty)
    assert result["pass"] == "sccp" and result["left"]["number"] == number and result["endsAlike"], result["title"]
    assert [line.split()[2] for line in changed_lines(result)] == ["arith.mulf", "arith.divf"]
TITLE = f"The logs diverge at sccp on @f1 (dump {number})"
assert run("diff", folder / "a", folder / "b", status=1).startswith(TITLE + ", but end alike.\n--- ")

assert opt(run("translate", "--emit=mlir", folder / "a")).stdout == module_after(NESTED)
assert opt(run("translate", "--emit=mlir", f"--dump={len(dumps) - 1}", folder / "a")).stdout == module_after(NESTED[:2])
assert run("diff", folder / "a", "-", stdin=module_after(NESTED)) == ""
assert re.findall(r"@\w+", run("translate", "--emit=mlir", "--function=f1", folder / "a")) == ["@f1"]
assert "takes no -O" in run("translate", "--emit=mlir", "-O2", folder / "a", status=2)

with Client(*AVX) as client:
    def compare(left, right):
        return client.request("mlirLlvm/compare", {"left": {"uri": left}, "right": {"uri": right}})

    answer = compare(client.open(log, "untitled:log").uri, (folder / "b").as_uri())
    assert answer["title"] == TITLE and not answer["isSame"] and "divf" in answer["after"]
    answer = compare(save("a", wide).as_uri(), client.open(narrow).uri)
    assert answer["title"] == "" and not answer["isSame"] and LOADS in answer["summary"][0], answer
    answer = compare((folder / "a").as_uri(), client.open(opt(wide).stdout, "untitled:printed").uri)
    assert answer["isSame"] and answer["before"] == answer["after"] and answer["summary"] == []
    bytecode = (folder / "module.mlirbc").as_uri()
    assert compare(bytecode, bytecode)["isSame"] and compare(save("a", WRITTEN).as_uri(), bytecode)["isSame"]
    assert "llvm.switch" in compare(bytecode, save("a", wide).as_uri())["before"]
    (folder / "empty").mkdir()
    for uri in "untitled:closed", (folder / "missing").as_uri(), (folder / "empty").as_uri():
        try:
            compare(uri, "untitled:log")
            raise AssertionError(uri)
        except RequestError as error:
            assert re.split("[:/]", uri)[-1] in str(error), error
