# RUN: %python %s
from urllib.parse import unquote, urlparse

from lsp import Client, RequestError, read, text_of

TEXT = """llvm.mlir.global @g(1 : i32) : i32
llvm.func internal @twice(%x: i32) -> i32 {
  %0 = llvm.add %x, %x {note = "é😀"} : i32
  llvm.return %0 : i32
}
llvm.func @f(%x: i32, %y: i32) -> i32 {
  %0 = llvm.call @twice(%x) : (i32) -> i32
  llvm.br ^exit(%0 : i32)
^exit(%in: i32):
  %1 = llvm.sdiv %in, %y : i32
  llvm.return %1 : i32
}
// -----
llvm.func @second()
gpu.module @device [#nvvm.target<chip = "sm_80">] {
  llvm.func @kernel() {
    llvm.return
  }
}
"""


def links(document, result):
    assert not result["stale"], result["error"]
    return [(text_of(document.text, m["source"]), " ".join(text_of(result["text"], m["target"]).split()))
            for m in result["mappings"]]


def target_of(document, result, op):
    return " | ".join(target for source, target in links(document, result) if op in source)


with Client() as client:
    document = client.open(TEXT)

    def translate(**params):
        return document.ask("mlirLlvm/translate", **params)

    module = translate()
    assert module["version"] == 1 and "@second" not in module["text"]
    assert links(document, module)[:3] == [
        ("llvm.mlir.global @g(1 : i32) : i32", "@g = global i32 1"),
        ("llvm.func internal @twice(%x: i32) -> i32 {", "define internal i32 @twice(i32 %0) {"),
        ('%0 = llvm.add %x, %x {note = "é😀"} : i32', "%2 = add i32 %0, %0"),
    ]
    assert ("%in", "%5 = phi i32 [ %3, %2 ]") in links(document, module)

    in_f = {"scope": "function", "position": document.at("llvm.sdiv")}
    function = translate(**in_f)
    assert function["name"] == "f" and text_of(TEXT, function["extent"]).startswith("llvm.func @f")
    assert "declare i32 @twice(i32)" in function["text"] and "@g" not in function["text"], function
    assert target_of(document, function, "llvm.sdiv") == "%6 = sdiv i32 %5, %1"
    assert translate(scope="function", position=document.at("// --"))["error"]["reason"] == "no-function"

    # The position picks the chunk, and the module within it.
    assert "declare void @second()" in translate(position=document.at("@second"))["text"]
    device = {"position": document.at("@kernel")}
    assert "define void @kernel()" in translate(**device)["text"]
    assert ".target sm_80" in translate(emit="asm", **device)["text"]
    target = document.ask("mlirLlvm/target", **device)
    assert target == {"origin": "module", "triple": "nvptx64-nvidia-cuda", "cpu": "sm_80"}

    # Links survive inlining and code generation, and leave no trace.
    optimised = translate(optLevel=2)
    assert "shl i32" in target_of(document, optimised, "llvm.add") and "dbg" not in optimised["text"], optimised
    assert translate(emit="asm")["error"]["reason"] == "no-target"
    assert "aarch64" in [each["name"] for each in client.request("mlirLlvm/targets", None)]
    settings = {"mlirLlvm": {"target": {"triple": "aarch64-linux-gnu"}}}
    client.notify("workspace/didChangeConfiguration", {"settings": settings})
    assert document.ask("mlirLlvm/target") == {"origin": "settings", "triple": "aarch64-linux-gnu"}
    assembly = translate(emit="asm", optLevel=2)
    assert target_of(document, assembly, "llvm.sdiv").startswith("sdiv w0,"), assembly
    assert target_of(document, assembly, "llvm.func @f").startswith("f:")
    assert not any(trace in assembly["text"] for trace in (".loc", ".Ltmp", ".debug")), assembly

    # While it is broken the last good text stays, and the other function works.
    good = translate()["text"]
    document.replace("llvm.add %x, %x", "llvm.add %x, %z")
    stale = translate()
    assert stale["stale"] and stale["text"] == good and stale["version"] == 2
    assert "undeclared SSA value" in stale["error"]["message"]
    assert stale["error"]["range"]["start"] == document.at("%z")
    assert not translate(**in_f)["stale"]
    document.replace("llvm.add %x, %z", "llvm.mul %x, %x")
    assert "mul i32" in translate()["text"]

    try:
        translate(optLevel=4)
        raise AssertionError("-O4 was accepted")
    except RequestError as error:
        assert "optLevel" in str(error)

    document = client.open("""func.func @low(%x: i32) -> i32 {
  %0 = arith.muli %x, %x : i32
  return %0 : i32
}
llvm.func @high() {
  %0 = tensor.empty() : tensor<1xf32>
  "shop.keep"(%0) : (tensor<1xf32>) -> ()
  llvm.return
}
""")
    half = translate()
    assert target_of(document, half, "arith.muli") == "%2 = mul i32 %0, %0"
    assert "declare void @high()" in half["text"]
    assert "lowered" in half["notes"][0] and "'tensor.empty'" in half["notes"][1], half["notes"]

    document = client.open("""#file = #llvm.di_file<"a.c" in "/">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = false, emissionKind = Full>
#f = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, scope = #file, name = "f", file = #file, subprogramFlags = Definition, type = #llvm.di_subroutine_type<>>
llvm.func @f(%x: i32, %y: i32) -> i32 {
  %0 = llvm.sdiv %x, %y : i32 loc("a.c":7:3)
  llvm.return %0 : i32 loc("a.c":8:3)
} loc(fused<#f>["a.c":6:1])
""")  # noqa: E501
    assert "!DILocation(line: 7" in translate()["text"]
    assert "!DI" not in translate(hideDebugInfo=True)["text"]
    assert target_of(document, translate(emit="asm", optLevel=1), "llvm.sdiv").startswith("sdiv")

# For other editors: a bare command, since this client takes no literals, which has it show a file.
with Client(capabilities={"window": {"showDocument": {"support": True}}}) as client:
    document = client.open(TEXT)
    here = {"start": document.at("@f"), "end": document.at("@f")}
    actions = document.ask("textDocument/codeAction", range=here, context={"diagnostics": [], "only": ["source"]})
    assert [action["title"] for action in actions] == ["Show LLVM IR", "Run @f"]
    result = client.request("workspace/executeCommand", actions[0])
    shown = client.wait(lambda message: message.get("method") == "window/showDocument")["params"]["uri"]
    assert "define i32 @f" in result["text"] and read(unquote(urlparse(shown).path)) == result["text"]
