# RUN: %python %s
"""Completion offers the spellings of the file's version, and the server's own check takes each of them."""

from lsp import Client, cursors

NEWER = "llvm.func @sign(%p: !llvm.ptr, %v: i32) {\n  llvm.store %v, %p <alignment = 4> : i32, !llvm.ptr\n" \
    "  llvm.return\n}\n"
MFMA = "rocdl.mfma.f32.32x32x8f16 %h, %h, %c, 0, 0, "
MFMA_TYPES = " : (vector<4xf16>, vector<4xf16>, vector<16xf32>) -> vector<16xf32>"


def function(body):
    return "llvm.func @f(%p: !llvm.ptr, %a: f32, %h: vector<4xf16>, %c: vector<16xf32>) {\n" \
        f"  {body}\n  llvm.return\n}}\n"


def offered(client, body, above=""):
    """Returns the detail of each completion at the ‸."""
    text, [place] = cursors(above + function(body))
    document = client.open(text)
    document.diagnostics()
    items = document.ask("textDocument/completion", position=place)["items"]
    document.close()
    return {item["label"]: item.get("detail") for item in items}


def messages(client, body, above=""):
    document = client.open(above + function(body))
    found = [each["message"] for each in document.diagnostics() if each["severity"] == 1]
    document.close()
    return found


with Client() as client:
    assert "llvm.ptrtoaddr" not in offered(client, "llvm.‸")
    assert "nvvm.barrier0" in offered(client, "nvvm.‸")
    assert offered(client, "llvm.‸", NEWER)["llvm.ptrtoaddr"] == "in MLIR 24"
    ops = offered(client, "nvvm.‸", NEWER)
    assert "nvvm.barrier.reduction" in ops and "nvvm.barrier" in ops and "nvvm.barrier0" not in ops
    assert "nvvm.mbarrier.init.shared" not in ops and "llvm.ptrtoaddr" not in ops
    assert "#llvm.md_string" in offered(client, "llvm.fence acquire {x = #llvm.‸", NEWER)

    assert "alignment" in offered(client, "%v = llvm.load %p {‸} : !llvm.ptr -> i32")
    assert "alignment" not in offered(client, "%v = llvm.load %p {‸} : !llvm.ptr -> i32", NEWER)
    assert "alignment" in offered(client, '%v = "llvm.load"(%p) <{‸}> : (!llvm.ptr) -> i32', NEWER)
    assert "noreturn" not in offered(client, "llvm.call @f() {‸} : () -> ()")
    keys = offered(client, "llvm.call @f() {‸} : () -> ()", NEWER)
    assert "noreturn" in keys and "llvm.writable" not in keys
    assert "noundef" not in offered(client, "%v = llvm.load %p {‸} : !llvm.ptr -> i32", NEWER)

    call = "llvm.call @g(%p, %a) : (!llvm.ptr {}, f32 {}) -> ()"
    of_pointer, of_float = call.replace("ptr {", "ptr {‸"), call.replace("f32 {", "f32 {‸")
    assert "llvm.writable" not in offered(client, of_pointer)
    assert {"llvm.writable", "llvm.nofpclass"} & set(offered(client, of_pointer, NEWER)) == {"llvm.writable"}
    assert {"llvm.writable", "llvm.nofpclass"} & set(offered(client, of_float, NEWER)) == {"llvm.nofpclass"}

    for load in "%v = llvm.load %p <‸", "%v = llvm.load %p <ali‸> : !llvm.ptr -> i32", "llvm.store %a, %p <‸ : f32":
        assert {"alignment", "nontemporal", "tbaa"} <= set(offered(client, load, NEWER)), load
    keys = offered(client, "%v = llvm.load %p <alignment = 4, ‸> : !llvm.ptr -> i32", NEWER)
    assert "nontemporal" in keys and "alignment" not in keys
    assert "16" in offered(client, "%v = llvm.load %p <alignment = ‸> : !llvm.ptr -> i32", NEWER)
    assert "alignment" not in offered(client, "%v = llvm.load %p : !llvm.ptr -> vector<‸", NEWER)

    assert "fastmath" in offered(client, "%s = llvm.fadd %a, %a ‸", NEWER)
    for elsewhere in "%a ‸", "%a, %a : ‸", "%a, %a fastmath<fast> ‸":
        assert "fastmath" not in offered(client, "%s = llvm.fadd " + elsewhere, NEWER), elsewhere
    assert "fastmath" not in offered(client, "%s = llvm.fadd %a, %a ‸")

    # Each word that is offered makes an op without an error.
    for body, one in [("%s = llvm.fadd %a, %a fastmath<‸> : f32", "nnan"),
                      ("%t = nvvm.convert.float.to.tf32 %a rnd = <‸>", "rna"),
                      (f"%d = {MFMA}‸{MFMA_TYPES}", "bcast_first_32")]:
        words = offered(client, body, NEWER)
        assert one in words, (body, words)
        for word in words if "rnd" not in body else [one]:
            assert messages(client, body.replace("‸", word), NEWER) == [], word

    # More ops than the parser's repairs could take out, in the op at the cursor too.
    above = "".join(f"%v{n} = llvm.load %p <alignment = 4> : !llvm.ptr -> i{n + 1}\n"
                    f"%g{n} = llvm.ptrtoaddr %p : !llvm.ptr to i64\n" for n in range(12))
    values = offered(client, f"{above}%d = {MFMA}none{MFMA_TYPES}\nllvm.store %‸", NEWER)
    assert (values["%v11"], values["%d"]) == ("i12", "vector<16xf32>")
    assert all(not name.startswith("%_") for name in values) and "%g3" in values
    assert "i32" in offered(client, above + "%w = llvm.load %p <alignment = 4> : !llvm.ptr -> ‸", NEWER)

    assert "'llvm.load'" in messages(client, "%v = llvm.lod %p <alignment = 4> : !llvm.ptr -> i32", NEWER)[0]
    slip = "%v = llvm.ptrtoadr %p : !llvm.ptr to i64"
    assert "did you mean 'llvm.ptrtoaddr'" in messages(client, slip, NEWER)[0]
    assert "ptrtoaddr" not in messages(client, slip)[0]
    slip = f"%d = {MFMA}none{MFMA_TYPES}".replace("mfma", "mfam")
    assert "'rocdl.mfma.f32.32x32x8f16'" in messages(client, slip, NEWER)[0]

with Client(options={"mlirVersion": 23}) as client:
    assert "alignment" in offered(client, "%v = llvm.load %p {‸} : !llvm.ptr -> i32")
    assert "noreturn" in offered(client, "llvm.call @f() {‸} : () -> ()")
    assert "'nvvm.barrier0'" not in messages(client, "nvvm.barier0")[0]

with Client(options={"mlirVersion": 20}) as client:
    assert offered(client, "rocdl.‸")["rocdl.waitcnt"] == "in MLIR 20"
    assert "llvm.ptrtoaddr" not in offered(client, "llvm.‸")
    assert offered(client, "rocdl.waitcnt 0\n" * 12 + "llvm.store %‸")["%a"] == "f32"
