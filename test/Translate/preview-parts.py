# RUN: %python %s
# A preview is of the part that a reader sees the cursor in, and says what it lacks.
from lsp import Client, text_of


def function(name, op="add"):
    return f"llvm.func @{name}(%x: i32) -> i32 {{\n  %0 = llvm.{op} %x, %x : i32\n  llvm.return %0 : i32\n}}\n"


def line(number):
    return {"line": number, "character": 0}


with Client() as client:
    def translate(**params):
        return document.ask("mlirLlvm/translate", **params)

    # Each line belongs to the chunk that counting markers gives, and the extent says so.
    chunks = [function(f"f{n}") + tail for n, tail in enumerate(["\n", "// CHECK: x\n\n", "", "\n\n"])]
    document = client.open("// -----\n".join(chunks))
    lines = document.text.splitlines()
    for number in range(len(lines)):
        chunk = lines[:number + 1].count("// -----")
        result = translate(position=line(number))
        assert f"@f{chunk}(" in result["text"], (number, result)
        assert text_of(document.text, result["extent"]).removeprefix("// -----\n") == chunks[chunk]

    # Last good output is never that of a namesake.
    for scope, text in [
        ("function", "module @a {\n%s}\nmodule @b {\n%s}\n"),
        ("module", "module {\n%s}\nmodule {\n%s}\n"),
        ("module", "%s// -----\n%s"),
    ]:
        document = client.open(text % (function("f"), function("f", "mul")))
        assert "add i32" in translate(scope=scope, position=document.at("llvm.add"))["text"]
        document.replace("llvm.mul", "llvm.nonsense")
        broken = translate(scope=scope, position=document.at("llvm.nonsense"))
        assert broken["stale"] and broken["text"] == "", (text, broken)

    # Outside any function, the nearest one of the same chunk is offered.
    document = client.open(
        "!first = i32\nllvm.func @declared()\n" + function("f") + "!last = i32\n\n// -----\n!alone = i32\n")
    for place in "!first", "!last":
        error = translate(scope="function", position=document.at(place))["error"]
        assert error["reason"] == "no-function" and error["range"]["start"] == document.at("llvm.func @f"), error
    assert "range" not in translate(scope="function", position=document.at("!alone"))["error"]

    # What is left out is marked where it would stand, and the other links still hold.
    lost = """func.func @lost(%t: tensor<4xf32, "packed">) -> tensor<4xf32, "packed"> {
  %0 = linalg.exp ins(%t : tensor<4xf32, "packed">) outs(%t : tensor<4xf32, "packed">) -> tensor<4xf32, "packed">
  return %0 : tensor<4xf32, "packed">
}"""
    message = "@lost is left out: cannot lower 'linalg.exp'"
    for place in range(3):
        items = [function("f"), function("g", "mul")]
        items.insert(place, lost + "\n")
        document = client.open("".join(items))
        result = translate()
        assert [(text_of(document.text, gap["range"]), gap["message"]) for gap in result["gaps"]] == [(lost, message)]
        heads = [each for each in result["text"].splitlines() if "@" in each]
        assert heads[place] == "; " + message, result["text"]
        links = {text_of(result["text"], m["target"]).strip(): text_of(document.text, m["source"])
                 for m in result["mappings"]}
        assert links["; " + message] == lost
        assert "llvm.add" in links["%2 = add i32 %0, %0"] and "llvm.mul" in links["%2 = mul i32 %0, %0"]

    document = client.open('module attributes {llvm.target_triple = "aarch64-linux-gnu"} {\n' + function("f")
                           + 'module @"a*/" {\n' + function("g") + "}\n}\n")
    result = translate(emit="asm")
    assert result["text"].startswith("/* the nested module @a*\\2F is left out"), result
    assert any(text_of(result["text"], m["target"]).split()[0] == "add" for m in result["mappings"]), result

    document = client.open(function("f") + 'module @"a\\0Ab" {\n' + function("g") + "}\n")
    result = translate()
    assert "\n; the nested module @a\\0Ab is left out" in result["text"] and not result["gaps"], result
