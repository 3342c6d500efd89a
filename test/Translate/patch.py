# RUN: %python %s
"""After random edits, a large module's preview with its patches applied is what `translate` prints."""
import random
import re
import subprocess

from lsp import Client

FUNCTION = """llvm.func @f{n}(%p: !llvm.ptr, %x: i32) -> i32 attributes {{passthrough = [["key", "{n}"]]}} {{
  %v = llvm.load %p {{alias_scopes = [#scope{n}]}} : !llvm.ptr -> i32
  %w = llvm.add %v, %x : i32
  llvm.store %w, %p {{alias_scopes = [#scope{other}]}} : i32, !llvm.ptr
  llvm.return %w : i32
}}
// {padding}
"""
COUNT = 12
SCOPE = "#scope{n} = #llvm.alias_scope<id = distinct[{id}]<>, domain = #domain>\n"
TEXT = ("#domain = #llvm.alias_scope_domain<id = distinct[0]<>>\n"
        + "".join(SCOPE.format(n=n, id=n + 1) for n in range(COUNT))
        + "".join(FUNCTION.format(n=n, other=(n + 1) % COUNT, padding="." * 6000) for n in range(COUNT)))
draw = random.Random(1)
EDITS = [
    (r"llvm\.(add|mul|xor) ", lambda _: draw.choice(["llvm.add ", "llvm.mul ", "llvm.xor "])),
    (r"\[#scope\d+\]", lambda _: f"[#scope{draw.randrange(COUNT)}]"),
    # Two distinct nodes that look the same change places.
    (r"(#scope\d+)(\].*\n.*\n.*)(#scope\d+)", lambda found: found[3] + found[2] + found[1]),
    (r"  llvm\.return", lambda found: "  llvm.store %x, %p : i32, !llvm.ptr\n" + found[0]),
    (r"  llvm\.store.*\n", lambda _: ""),
    (r"\n  %", lambda _: draw.choice(["\n\n  %", "\n    %"])),
    (r"\n// ", lambda _: "\n// é\n// "),
    (r"llvm\.func @f\d+\(", lambda _: f"llvm.func @g{draw.randrange(10**9)}("),
    (r"%w = llvm\.\w+ %v, %x : i32", lambda _: "%w = llvm.intr.smax(%v, %x) : (i32, i32) -> i32"),
]


def patched(held, result):
    def moved(span, start, removed, added):
        by = (added - removed) * (span["start"]["line"] >= start + removed)
        return {end: dict(place, line=place["line"] + by) for end, place in span.items()}

    patch = result["patch"]
    first, end = patch["target"]["start"], patch["target"]["start"] + patch["target"]["removed"]
    lines = held["text"].splitlines(keepends=True)
    others = [{side: moved(each[side], **patch[side]) for side in each} for each in held["mappings"]
              if not first <= each["target"]["start"]["line"] < end]
    return dict(result, text="".join([*lines[:first], result["text"], *lines[end:]]),
                mappings=sorted(others + result["mappings"], key=lambda each: each["target"]["start"]["line"]))


def translate(text):
    return subprocess.run(["mlir-translate", "--mlir-to-llvmir"], input=text, capture_output=True, text=True,
                          check=True).stdout


with Client() as client:
    document = client.open(TEXT)
    held = document.ask("mlirLlvm/translate")

    # The change of one instruction is a patch of one line.
    document.replace("llvm.add", "llvm.sub")
    result = document.ask("mlirLlvm/translate", since=held["id"])
    assert result["text"] == "  %4 = sub i32 %3, %1\n" and len(result["mappings"]) == 1, result
    held = patched(held, result)

    for step in range(40):
        for _ in range(draw.choice([0, 1, 1, 1, 3])):
            pattern, replacement = draw.choice(EDITS)
            found = draw.choice(list(re.finditer(pattern, document.text)))
            document.edit(found.start(), found.end(), replacement(found))
        held = patched(held, document.ask("mlirLlvm/translate", since=held["id"]))
        assert held["text"] == translate(document.text), step
        fresh = client.open(document.text, "file:///fresh.mlir").ask("mlirLlvm/translate")
        assert held["mappings"] == fresh["mappings"], step

    # A stale result repeats the last good text only for a client that does not hold it.
    document.replace("llvm.load", "llvm.lod")
    result = document.ask("mlirLlvm/translate", since=held["id"])
    assert result["stale"] and result["text"] == "" and "patch" not in result
    assert document.ask("mlirLlvm/translate")["text"] == held["text"]
    document.replace("llvm.lod", "llvm.load volatile")
    assert patched(held, document.ask("mlirLlvm/translate", since=held["id"]))["text"] == translate(document.text)

    # That result is no longer the last, so a client that holds it gets all of the next.
    result = document.ask("mlirLlvm/translate", since=held["id"])
    assert "patch" not in result and result["text"] == translate(document.text)
