# RUN: rm -rf %t && mkdir %t && cd %t && %python %s
"""Each kind of finding and remark has its op's place in the user's own program, in each format."""

import json
import subprocess
from pathlib import Path

from lsp import Client

ALIASES = """\
#inner = loc("lib.py":7:0)
#outer = loc("x"("heat.f90":19:3))
#site = loc(callsite(#inner at #outer))
"""
SITE = [{"file": "lib.py", "line": 7, "column": 0}, {"file": "heat.f90", "line": 19, "column": 3}]
TEXT = "  source: lib.py:7\n  called from: heat.f90:19:3\n"
X86 = "--triple=x86_64-unknown-linux-gnu"
path = Path("input.mlir").absolute()


def run(text, *arguments):
    path.write_text(text)
    done = subprocess.run(["mlir-llvm-lsp", *arguments, path.name], capture_output=True, text=True)
    return done.stdout or done.stderr


def sources(text):
    report = json.loads(run(text, "check", "--format=json", X86))
    return [(each["code"], each["source"]) for each in report["diagnostics"]]


def function(op, before=""):
    return (f'{before}llvm.func @f(%x: i32, %p: !llvm.ptr) {{\n  llvm.fence acquire loc("above.c":1:1)\n  {op}\n'
            f'  llvm.return loc("below.c":1:1)\n}} loc("function.c":1:1)\n{ALIASES}')


FENCE = "llvm.fence monotonic"
for code, text in [
    ("verifier", function(f"{FENCE} loc(#site)")),
    ("syntax", function("%y = llvm.add %x, %missing : i32 loc(#site)")),
    ("not-translated", function('"shop.buy"() ({\n"shop.end"() : () -> () loc(unknown)\n}) : () -> () loc(#site)')),
    ("asm-backend", function('llvm.inline_asm has_side_effects "nonsense", "" : () -> () loc(#site)')),
    ("param-attr-type", f'llvm.func @f(%x: i32 {{llvm.nocapture}} loc("x.c":1:1)) loc(#site)\n{ALIASES}'),
    ("target-unknown", f'module attributes {{llvm.target_triple = "nonsense"}} {{\n}} loc(#site)\n{ALIASES}'),
    # This finding stands in an alias.
    ("feature-syntax", '#text = "avx"\nllvm.func @f() attributes {passthrough = [["target-features", #text]]} '
                       f"loc(#site)\n{ALIASES}"),
    # This one is found across items.
    ("readonly-written", "llvm.func @put(%p: !llvm.ptr, %x: i32) {\n"
                         "  llvm.store %x, %p : i32, !llvm.ptr\n  llvm.return\n}\n"
                         "llvm.func @f(%p: !llvm.ptr {llvm.readonly}, %x: i32) {\n"
                         f"  llvm.call @put(%p, %x) : (!llvm.ptr, i32) -> () loc(#site)\n  llvm.return\n}}\n{ALIASES}"),
]:
    assert sources(text) == [(code, SITE)], (code, sources(text))

# An op does not borrow the location of a neighbour or of its function, nor take the one that MLIR makes up.
for location in "", "loc(unknown)", 'loc("name")', 'loc("<stdin>":3:3)', 'loc("-":3:3)':
    assert sources(function(f"{FENCE} {location}")) == [("verifier", [])], location
assert sources(f'llvm.func @f() {{\n  {FENCE}\n}} loc("function.c":1:1)')[0] == ("verifier", [])

# Aliases that double a chain at each step, that nest deeply, or that lead to themselves do no harm.
for step, count, length in ("callsite(#a{0} at #a{0})", 12, 256), ("#a{0}", 3000, 0):
    aliases = '#a0 = loc("a.c":1:1)\n' + "".join(f"#a{n + 1} = loc({step.format(n)})\n" for n in range(count))
    assert [len(source) for _, source in sources(function(f"{FENCE} loc(#a{count})", aliases))] == [length]
assert not any(source for _, source in sources(function(f"{FENCE} loc(#a)", "#a = loc(#a)\n")))

faulty = function(f"{FENCE} loc(#site)")
for command in "check", "translate":
    assert TEXT in run(faulty, command), run(faulty, command)
[result] = json.loads(run(faulty, "check", "--format=sarif"))["runs"][0]["results"]
assert [(each["message"]["text"], each["physicalLocation"]) for each in result["relatedLocations"]] == [
    ("source: lib.py:7", {"artifactLocation": {"uri": "lib.py"}, "region": {"startLine": 7}}),
    ("called from: heat.f90:19:3",
     {"artifactLocation": {"uri": "heat.f90"}, "region": {"startLine": 19, "startColumn": 3}}),
], result

# Each dump of a log has aliases of its own, and a fragment has none.
log = f"""\
// -----// IR Dump After First (first) //----- //
module {{
  llvm.func @f() {{
    llvm.return loc(#site)
  }}
}}
#site = loc("first.c":1:1)
// -----// IR Dump After Second (second) //----- //
module {{
  llvm.func @f() {{
    {FENCE} loc(#site)
    llvm.return
  }}
}}
{ALIASES}
// -----// IR Dump After Third (third) //----- //
llvm.func @f() {{
  %y = llvm.add %z, %z : i32 loc("third.c":3:4)
  llvm.return
}}
"""
IN_LOG = [("verifier", SITE), ("syntax", [{"file": "third.c", "line": 3, "column": 4}])]
assert sources(log) == IN_LOG, sources(log)

CALL = f"""\
llvm.func internal @small(%x: i32) -> i32 {{
  llvm.return %x : i32
}}
llvm.func @f(%x: i32) -> i32 {{
  %y = llvm.call @small(%x) : (i32) -> i32 loc(#site)
  llvm.return %y : i32
}}
{ALIASES}"""
assert TEXT in run(CALL, "explain")
assert [each["source"] for each in json.loads(run(CALL, "explain", "--format=json"))["remarks"]] == [SITE]

Path("heat.f90").touch()
with Client() as client:
    document = client.open(faulty, path.as_uri())
    [diagnostic] = document.diagnostics()
    assert diagnostic["data"]["source"] == SITE
    start = {"line": 18, "character": 2}
    assert [(each["message"], each["location"]) for each in diagnostic["relatedInformation"]] == [
        ("source: lib.py:7", {"uri": document.uri, "range": diagnostic["range"]}),
        ("called from: heat.f90:19:3",
         {"uri": path.with_name("heat.f90").as_uri(), "range": {"start": start, "end": start}}),
    ], diagnostic

    document = client.open(log, "untitled:log")
    assert [(each["code"], each["data"]["source"]) for each in document.diagnostics()] == IN_LOG
    assert [(each["code"], each["source"]) for each in document.ask("mlirLlvm/passFindings")["findings"]] == IN_LOG
    assert [each["source"] for each in client.open(CALL, "untitled:call").ask("mlirLlvm/explain")["remarks"]] == [SITE]
