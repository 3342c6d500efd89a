# RUN: %python %s
"""In a huge function, a run of ops gives the first answer, and the final one is that of a fresh open."""
import random

from lsp import Client, position, text_of

WIDE = "!llvm.struct<(" + ", ".join(["f32"] * 40) + ")>"
STEP = """  %a{n} = llvm.add %a{last}, %four : i32 loc(#loc{place})
  %s{n} = llvm.insertvalue %x, %s{last}[{field}] : {wide}
"""
BODY = "".join(STEP.format(n=n, last=n - 1, place=n // 100, field=n % 40, wide=WIDE) for n in range(1, 400))
TEXT = f"""llvm.func @callee(i32)
llvm.func @kernel(%a0: i32, %x: f32, %p: !llvm.ptr {{llvm.readonly}}) {{
  %two = llvm.mlir.constant(2 : i32) : i32
  %four = llvm.mul %two, %two : i32
  %s0 = llvm.mlir.poison : {WIDE}
{BODY}  llvm.br ^end(%a399 : i32)
^end(%last: i32):  // a comment on "{WIDE}"
  llvm.store %last, %p {{note = "{WIDE}"}} : i32, !llvm.ptr
  llvm.call @callee(%last) : (i32) -> ()
  llvm.return
}}
""" + "".join(f'#loc{n} = loc("k.py":{n}:1)\n' for n in range(4))

with Client() as client:
    document = client.open(TEXT)
    [warning] = document.diagnostics()
    assert text_of(TEXT, warning["range"]) == "llvm.store"

    def hover(needle):
        return document.ask("textDocument/hover", position=document.at(needle))["contents"]["value"]

    assert "%402 = add i32 %400, 4" in hover("llvm.add %a199,")
    assert "%400 = add i32 %398, 4" in hover("%a199, %four")
    assert "call void @callee(i32 %803)" in hover("llvm.call")
    assert "phi i32" in hover("%last, %p")
    assert "160 bytes" in hover("!llvm.struct")
    [found] = document.ask("textDocument/definition", position=document.at("%a199, %four"))
    assert found["range"]["start"] == document.at("%a199 =")

    # The nearest line above that defines the name is in a region that has ended.
    regions = client.open(TEXT.replace("  llvm.br ^end", """  "a.b"() ({
    %again = llvm.mlir.constant(7 : i32) : i32
  }, {
  ^entry(%again: i32):
    %square = llvm.mul %again, %again : i32
  }) : () -> ()
  llvm.br ^end"""), "file:///regions.mlir")
    [found] = regions.ask("textDocument/definition", position=regions.at("%again, %again"))
    assert found["range"]["start"] == regions.at("%again: i32")

    document.replace("llvm.add %a299", "llvm.qadd %a299")
    [first] = document.published()
    assert text_of(document.text, first["range"]) == "llvm.qadd"
    assert document.codes() == ["syntax", "readonly-written"]
    document.replace("qadd", "add")

    def complete(typed):
        start = TEXT.index("%a300 =")
        document.edit(start, start, typed + "\n  ")
        items = document.ask("textDocument/completion", position=position(document.text, start + len(typed)))["items"]
        document.edit(start, start + len(typed) + 3, "")
        return {item["label"]: item.get("detail") for item in items}

    values = complete("%new = llvm.add %")
    assert (values["%a299"], values["%x"], values["%a1"]) == ("i32", "f32", None) and "%a300" not in values
    assert complete("%new = llvm.add %two")["%two"] == "i32"
    pair = '%pair:2 = "a.b"() {\n} : () -> (i8, i8)\n  %sum = llvm.add %pair#1, %pair#1 : i8\n  '
    assert complete(pair + "%new = llvm.add %")["%a299"] == "i32"
    assert "%a299" in complete("%new = llvm.add ")
    assert "i32" in complete("%new = llvm.add %a1, %a1 : ")
    assert "f32" in complete("%new = llvm.mlir.poison : " + WIDE[:-5])
    assert "llvm.add" in complete("%new = llvm.a")

    # From the first key of a new op, the first answer is the error that stays.
    start = TEXT.index("%a300 =")
    document.edit(start, start, "\n  ")
    for typed in "%", "%new", "%new =", "%new = ll", "%new = llvm.", "ll":
        document.edit(start, start, typed)
        assert document.published(bool)[0] == document.diagnostics()[0], typed
        document.edit(start, start + len(typed), "")
        document.diagnostics()
    document.edit(start, start + 3, "")

    # A fault in a type that is spelt many times stands on its first spelling.
    broken = client.open(TEXT.replace("f32, f32)", "f32, f33)"), "file:///broken.mlir")
    assert broken.diagnostics()[0]["range"]["start"]["line"] == 4

    draw = random.Random(1)
    for _ in range(25):
        start = draw.randrange(len(TEXT))
        typed = draw.choice(["q", " ", "\n", "%a7", "#loc3", "@callee", "(", "{}", "// ", '"'])
        document.edit(start, start, typed)
        fresh = client.open(document.text, "file:///fresh.mlir").diagnostics()
        assert repr(document.diagnostics()) == repr(fresh).replace("fresh.mlir", "test.mlir"), (start, typed)
        document.edit(start, start + len(typed), "")
    assert document.diagnostics() == [warning]
