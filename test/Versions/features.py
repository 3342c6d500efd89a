# RUN: %python %s
"""Hover, semantic tokens, Format, rename, hints and the preview's links, on the text of a newer version."""

from editing import decode_tokens
from lsp import Client, apply_edits, text_of

TEXT = """\
llvm.func @two(%x: f32, %y: i32)
llvm.func @f(%p: !llvm.ptr, %a: f32, %h: vector<4xf16>, %e: vector<16xf32>) -> i64 {
  %v = llvm.load %p <alignment = 4, nontemporal> : !llvm.ptr -> i32
  %s = llvm.fadd %a, %a fastmath<contract> : f32
  %d = rocdl.mfma.f32.32x32x8f16 %h, %h, %e, 0, 0, none : (vector<4xf16>, vector<4xf16>, vector<16xf32>)
      -> vector<16xf32>
  %q = llvm.ptrtoaddr %p : !llvm.ptr to i64
  %t = llvm.mlir.none : token
  llvm.call @two(%s, %v) {cold} : (f32, i32) -> ()
  llvm.inline_asm has_side_effects "", "r" %v : (i32) -> ()
  llvm.br ^exit loop_annotation = <mustProgress = true>
^exit:
  llvm.return %q : i64
}
"""

with Client() as client:
    document = client.open(TEXT)
    assert [each["code"] for each in document.diagnostics() if each["severity"] == 1] == []

    def hover(needle):
        return document.ask("textDocument/hover", position=document.at(needle))["contents"]["value"]

    assert "load i32, ptr %0, align 4, !nontemporal" in hover("llvm.load") and "of MLIR 22" in hover("llvm.load")
    assert "`align` in LLVM IR" in hover("alignment")
    assert "liberties" in hover("fastmath") and "fadd contract" in hover("contract")
    assert "i32 0, i32 0, i32 0)" in hover("rocdl.mfma") and "@llvm.amdgcn.mfma" in hover("none :")
    assert "MLIR 22 cannot express this op" in hover("llvm.ptrtoaddr"), hover("llvm.ptrtoaddr")
    assert "%t : token" in hover("%t") and hover("token").startswith("```llvm\ntoken\n")

    data = document.ask("textDocument/semanticTokens/full")["data"]
    tokens = {text for _, text in decode_tokens(document, data)}
    assert {"property«alignment»", "property«nontemporal»", "type«token»", "keyword«llvm.ptrtoaddr»"} <= tokens
    assert "type«none»" not in tokens

    assert document.ask("textDocument/signatureHelp", position=document.at("%v) {cold}"))["activeParameter"] == 1
    whole = {"start": document.at("llvm.func"), "end": document.at("llvm.return")}
    [hint] = document.ask("textDocument/inlayHint", range=whole)
    assert hint["position"] == document.at("%v : (i32)")

    for old, new in ("%p", "%r"), ("%h", "%k"), ("%q", "%w"), ("^exit", "^end"):
        edits = document.ask("textDocument/rename", position=document.at(old), newName=new)["changes"][document.uri]
        assert apply_edits(TEXT, edits) == TEXT.replace(old, new)

    translation = document.ask("mlirLlvm/translate")
    links = {text_of(TEXT, each["source"]): text_of(translation["text"], each["target"])
             for each in translation["mappings"]}
    for op, instruction in [("%v = llvm.load %p <alignment = 4, nontemporal> : !llvm.ptr -> i32", "load i32"),
                            ("%s = llvm.fadd %a, %a fastmath<contract> : f32", "fadd contract"),
                            (TEXT[TEXT.index("%d ="):TEXT.index("\n  %q")], "@llvm.amdgcn.mfma"),
                            ("%q = llvm.ptrtoaddr %p : !llvm.ptr to i64", "gap: "),
                            ("llvm.br ^exit loop_annotation = <mustProgress = true>", "br label")]:
        assert instruction in links.get(op, ""), (op, links)

    document.replace(TEXT, TEXT.replace("\n  ", "\n"))
    edits = document.ask("textDocument/formatting", options={"tabSize": 2, "insertSpaces": True})
    assert apply_edits(document.text, edits) == TEXT
