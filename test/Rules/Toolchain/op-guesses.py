# RUN: %python %s
"""An op is offered for a misspelt one if and only if `mlir-opt` accepts it there."""
import random
import subprocess

from lsp import Client, apply_edits

FUNCTION = """!real = f32
llvm.func @f(%i: i32, %x: !real, %p: !llvm.ptr, %c: i1) {{
  {}
^exit:
  llvm.return
}}
"""


def source(op):
    return FUNCTION.format(op if "^exit" in op else op + "\n  llvm.br ^exit")


def guesses(client, op):
    """Returns the message, and the text after each fix by the name that it gives."""
    document = client.open(source(op))
    [error] = document.diagnostics()
    context = {"diagnostics": [], "only": ["quickfix"]}
    actions = document.ask("textDocument/codeAction", range=error["range"], context=context)
    assert not any(action.get("isPreferred") for action in actions), op
    return error["message"], {action["title"].split("'")[1]:
                              apply_edits(document.text, action["edit"]["changes"][document.uri]) for action in actions}


with Client() as client:
    offered = []
    for op, names in [
        ("%r = llvm.shr %i, %i : i32", "llvm.ashr llvm.lshr"),
        ("%r = llvm.div %i, %i : i32", "llvm.sdiv llvm.udiv"),
        ("%r = llvm.div %x, %x : !real loc(unknown)", "llvm.fdiv"),
        ("%r = llvm.sqrt %x : !real", "llvm.intr.sqrt"),
        ("%r = llvm.fabs(%x) : (f32) -> f32", "llvm.intr.fabs"),
        ("%r = llvm.int.fabs(%x) : (f32) -> f32", "llvm.intr.fabs"),
        ("%r = llvm.intr.fadd %x, %x : f32", "llvm.fadd"),
        ("%r = llvm.fmax %x, %x : f32", ""),
        ("%r = llvm.constnat(1 : i32) : i32", "llvm.mlir.constant"),
        ("%r = llvm.uext %i : i32 to i64", "llvm.sext llvm.zext"),
        ("llvm.condbr %c, ^exit, ^exit", "llvm.cond_br"),
        ("%r = llvm.stroe %i, %p : i32, !llvm.ptr", ""),
        ("%r = arith.addj %i, %i : i32", "arith.addi"),
    ]:
        message, fixes = guesses(client, op)
        assert list(fixes) == names.split() and all(f"'{name}'" in message for name in fixes), (op, message)
        offered += fixes.values()

    # The op of the same name is worth knowing of, though it does not fit.
    assert guesses(client, "%r = llvm.sqrt %i : i32") == (
        "custom op 'llvm.sqrt' is unknown; did you mean 'llvm.intr.sqrt'?", {})

    draw = random.Random(1)
    for op in ["%r = llvm.udiv %i, %i : i32", "%r = llvm.fmul %x, %x : !real", "%r = llvm.load %p : !llvm.ptr -> i8",
               "%r = llvm.select %c, %i, %i : i1, i32", "%r = llvm.intr.ctpop(%i) : (i32) -> i32",
               "%r = llvm.fptosi %x : f32 to i32", "%r = arith.subi %i, %i : i32"] * 3:
        name = op.split()[2].split("(")[0]
        at = draw.randrange(name.rindex(".") + 1, len(name) - 1)
        slip = name[:at] + draw.choice([name[at + 1] + name[at], name[at] * 2 + name[at + 1]]) + name[at + 2:]
        fixes = guesses(client, op.replace(name, slip))[1]
        assert next(iter(fixes)) == name, (slip, list(fixes))
        offered += fixes.values()

subprocess.run(["mlir-opt", "--split-input-file"], input="// -----\n".join(offered), text=True, check=True,
               stdout=subprocess.DEVNULL)
