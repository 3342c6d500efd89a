# RUN: %python %s
"""After an edit of one body, a large module's preview is a patch, and equals a fresh one."""
from lsp import Client

FUNCTION = """#tag{n} = #llvm.tbaa_tag<base_type = #t{n}, access_type = #t{n}, offset = 0>
llvm.func @f{n}(%p: !llvm.ptr, %x: i32) -> i32 attributes {{passthrough = [["key", "{n}"]]}} {{
  %v{n} = llvm.load %p {{tbaa = [#tag{n}]}} : !llvm.ptr -> i32
  %w{n} = llvm.add %v{n}, %x : i32
  llvm.return %w{n} : i32
}}
"""
TYPE = '#t{n} = #llvm.tbaa_type_desc<id = "t{n}", members = {{<#root, 0>}}>\n'
TEXT = '#root = #llvm.tbaa_root<id = "r">\n' + "".join((TYPE + FUNCTION).format(n=n) for n in range(250))


def patched(held, result):
    if "patch" not in result:
        return result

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


with Client() as client:
    document = client.open(TEXT)
    held = document.ask("mlirLlvm/translate")
    for old, new, is_patch in (
        ("llvm.add %v120", "llvm.mul %v120", True),
        ("  llvm.return %w7 ", "  %u = llvm.load %p {tbaa = [#tag7]} : !llvm.ptr -> i32\n\n  llvm.return %u ", True),
        ("llvm.add %v200", "llvm.addd %v200", None),
        ("llvm.addd", "llvm.sub", True),
        ("tbaa = [#tag50]", "tbaa = [#tag3]", False),
        ("llvm.add %v60, %x : i32", "llvm.intr.smax(%v60, %x) : (i32, i32) -> i32", False),
        ("llvm.add %v61", "llvm.xor %v61", True),
        ("@f9(", "@renamed(", False),
    ):
        document.replace(old, new)
        result = document.ask("mlirLlvm/translate", since=held["id"])
        assert result["stale"] == (is_patch is None) and ("patch" in result) == bool(is_patch), new
        if not result["stale"]:
            held = patched(held, result)
            fresh = client.open(document.text, "file:///fresh.mlir").ask("mlirLlvm/translate")
            assert (held["text"], held["mappings"]) == (fresh["text"], fresh["mappings"]), new

    # A client that holds nothing gets it all.
    document.replace("llvm.add %v30,", "llvm.or %v30,")
    result, fresh = (each.ask("mlirLlvm/translate") for each in (document, client.open(document.text, "a:b")))
    assert (result["text"], result["mappings"]) == (fresh["text"], fresh["mappings"])
    document.replace("llvm.or", "llvm.orr")
    assert document.ask("mlirLlvm/translate")["text"] == fresh["text"]
