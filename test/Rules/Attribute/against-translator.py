# RUN: %python %s
"""An attribute that is meant for LLVM is reported if and only if `mlir-translate` gives the same IR without it.

Each is tried as it is spelt, with slips, with wrong values and in wrong places. Each fix must make the IR differ.
"""
import random
import subprocess

from lsp import Client, apply_edits

MODULE = """module attributes {{{module}}} {{
  llvm.func @f(%p: !llvm.ptr {{{argument}}}, %x: f32) attributes {{{function}}} {{
    %v = llvm.load %p {{{load}}} : !llvm.ptr -> f32
    %sum = llvm.fadd %v, %x {{{fadd}}} : f32
    llvm.return
  }}
}}
"""
EFFECTS = ("#llvm.memory_effects<other = none, argMem = read, inaccessibleMem = none, errnoMem = none, "
           "targetMem0 = none, targetMem1 = none>")
RIGHT = {
    "function": ["nvvm.kernel", "nvvm.maxntid = array<i32: 64>", "nvvm.reqntid = array<i32: 8, 8>", "nvvm.maxnreg = 32",
                 "nvvm.cluster_dim = array<i32: 2>", "nvvm.cluster_max_blocks = 2", "nvvm.minctasm = 2", "rocdl.kernel",
                 "rocdl.waves_per_eu = 2", 'rocdl.flat_work_group_size = "1,64"', "rocdl.unsafe_fp_atomics = true",
                 "rocdl.max_flat_work_group_size = 64", "rocdl.reqd_work_group_size = array<i32: 64, 1, 1>",
                 "rocdl.uniform_work_group_size = false", "always_inline", "will_return", 'section = "hot"',
                 f"memory_effects = {EFFECTS}"],
    "load": ["rocdl.last_use", "rocdl.no_remote_memory", "rocdl.no_fine_grained_memory", "rocdl.ignore_denormal_mode",
             "alignment = 64", "nontemporal", "invariant"],
    "fadd": ["fastmathFlags = #llvm.fastmath<fast>"],
    "module": ['llvm.target_triple = "x86_64-unknown-linux-gnu"', 'llvm.data_layout = "e-i64:64"', 'llvm.ident = "x"'],
}
MISNAMED = {
    "function": ["nvvm.maxntidy = 4", "nvvm.cluster_dim_x = 2", "nvmm.kernel", "nounwind", "llvm.noinline", "cold",
                 "no_inline = true", f"memory = {EFFECTS}"],
    "load": ["align = 64", "volatile"],
    "fadd": ["fastmath = #llvm.fastmath<nnan>"],
    "module": ['llvm.triple = "x86_64-unknown-linux-gnu"', 'llvm.datalayout = "e-i64:64"'],
}
UNFIXABLE = {
    "function": ["rocdl.last_use", "nvvm.grid_constant", 'frame_pointer = "all"', 'passthrough = "cold"', "section"],
    "argument": ["nvvm.kernel", "rocdl.last_use"],
}


def module(**attributes):
    return MODULE.format(**{"module": "", "argument": "", "function": "", "load": "", "fadd": "", **attributes})


def with_slip(draw, attribute):
    name, equals, value = attribute.partition(" = ")
    at = draw.choice([at for at in range(name.find(".") + 1, len(name) - 1)
                      if name[at] != name[at + 1] and name[at:at + 2].isalpha()])
    slip = draw.choice([name[at + 1] + name[at], name[at], name[at] * 2 + name[at + 1]])
    return name[:at] + slip + name[at + 2:] + equals + value


def are_dropped(texts):
    ir = subprocess.run(["mlir-translate", "--mlir-to-llvmir", "--split-input-file"], text=True, check=True,
                        input="// -----\n".join([module(), *texts]), stdout=subprocess.PIPE).stdout
    plain, *others = [each.replace("// -----", "").strip() for each in ir.split("; ModuleID")[1:]]
    assert len(others) == len(texts)
    return [each == plain for each in others]


def cases(table, change=lambda attribute: attribute):
    return [module(**{place: change(each)}) for place, attributes in table.items() for each in attributes]


draw = random.Random(1)
fixable = cases(MISNAMED) + cases(RIGHT, lambda attribute: with_slip(draw, attribute))
texts, fixed = cases(RIGHT) + cases(UNFIXABLE) + fixable, []
with Client() as client:
    for text, is_dropped in zip(texts, are_dropped(texts)):
        document = client.open(text)
        assert document.codes() == ["attribute-dropped"] * is_dropped, (text, document.diagnostics())
        if text in fixable:
            context = {"diagnostics": [], "only": ["quickfix"]}
            [fix] = document.ask("textDocument/codeAction", range=document.diagnostics()[0]["range"], context=context)
            fixed.append(apply_edits(text, fix["edit"]["changes"][document.uri]))
            assert client.open(fixed[-1]).codes() == [], fixed[-1]
assert not any(are_dropped(fixed))
